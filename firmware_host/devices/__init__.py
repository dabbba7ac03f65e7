"""The button, OLED, pointer, coin LED and buzzer, on real or mock pins."""
