"""The button, OLED, pointer, coin LED and buzzer, as a Raspberry Pi drives them."""
