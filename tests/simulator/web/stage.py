from tests.web.stage import CHROMIUM, chromium

__all__ = ["CHROMIUM", "chromium"]
