"""Telling the world what the table is shown: events, calls, the voice and MQTT."""
