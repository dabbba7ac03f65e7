"""Answers for a phone that asks whether its Wi-Fi works.

On the hotspot, hw/system/hotspot-dns.conf sends those questions here. Each gets the answer that
its maker's server would give, so that the phone stays on the network. A redirect would open the
page in a sign-in sheet, and closing that sheet drops the network.
"""

from starlette.responses import HTMLResponse, PlainTextResponse, Response

APPLE_SUCCESS = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"


def answer(path: str) -> Response | None:
    match path:
        case "generate_204":
            return Response(status_code=204)
        case "hotspot-detect.html":
            return HTMLResponse(APPLE_SUCCESS)
        case "connecttest.txt":
            return PlainTextResponse("Microsoft Connect Test")
    return None
