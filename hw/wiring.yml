# The wiring, for WireViz. `make -C hw pictures` draws wiring.png from it.
# The Pi's pins are numbered by their place on the header and labelled with their BCM names.
metadata:
  title: tablebox wiring

options:
  fontname: DejaVu Sans

connectors:
  Pi:
    type: 40-pin header
    pins: [1, 3, 5, 6, 9, 11, 13, 14, 15, 20, 32, 34]
    pinlabels: [3V3, GPIO2, GPIO3, GND, GND, GPIO17, GPIO27, GND, GPIO22, GND, GPIO12, GND]
    show_pincount: false
  OLED:
    type: 128 x 64, I2C, 0x3C
    pins: [VCC, SDA, SCL, GND]
    show_pincount: false
    notes: Go by the labels. Pin order varies.
  Button:
    type: Arcade microswitch
    pins: [COM, "NO"]
    show_pincount: false
  LED:
    type: Coin LED
    pins: [anode (long leg), cathode]
    show_pincount: false
  Buzzer:
    type: Optional. Active, 3 V, under 10 mA
    pins: [plus, minus]
    show_pincount: false
  Servo:
    type: SG90
    pins: [signal (orange), ground (brown), power (red)]
    show_pincount: false
  R1: &resistor
    style: simple
    type: 330 Ω resistor
  R2: *resistor
  Supply:
    type: Servo's own 5 V, 2 A
    pins: [sleeve (0 V), centre (+5 V)]
    show_pincount: false
    notes: Never to the Pi's 5 V pins.
  Junction:
    type: Two lever connectors
    pins: [0 V, +5 V]
    show_pincount: false
  Capacitor:
    type: 1000 µF, 10 V or more
    pins: [minus (stripe), plus]
    show_pincount: false

cables:
  oled_wires: &wires
    category: bundle
    show_name: false
    show_wirecount: false
    colors: [RD, BU, YE, BK]
  button_wires: {<<: *wires, colors: [BK, WH]}
  led_wires: {<<: *wires, colors: [GN, BK]}
  buzzer_wires: {<<: *wires, colors: [VT, BK]}
  signal_wires: {<<: *wires, colors: [OG, BK]}
  supply_wires: {<<: *wires, colors: [BK, RD]}
  servo_lead: {<<: *wires, colors: [OG, BN, RD]}
  led_leg: {<<: *wires, colors: [GY]}
  capacitor_legs: {<<: *wires, colors: [GY, GY]}

connections:
  - [Pi: [1, 3, 5, 6], oled_wires: [1-4], OLED: [VCC, SDA, SCL, GND]]
  - [Pi: [9, 11], button_wires: [1, 2], Button: [COM, "NO"]]
  - [Pi: [13], led_wires: [1], R1: [1], led_leg: [1], LED: [anode (long leg)]]
  - [Pi: [14], led_wires: [2], LED: [cathode]]
  - [Pi: [15, 20], buzzer_wires: [1, 2], Buzzer: [plus, minus]]
  - [Pi: [32], signal_wires: [1], R2: [1], servo_lead: [1], Servo: [signal (orange)]]
  - [Pi: [34], signal_wires: [2], Junction: [0 V]]
  - [Supply: [sleeve (0 V), centre (+5 V)], supply_wires: [1, 2], Junction: [0 V, +5 V]]
  - [Junction: [0 V, +5 V], servo_lead: [2, 3], Servo: [ground (brown), power (red)]]
  - [Junction: [0 V, +5 V], capacitor_legs: [1, 2], Capacitor: [minus (stripe), plus]]
