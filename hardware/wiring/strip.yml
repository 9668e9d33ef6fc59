metadata:
  title: "Extra: the colour strip"

connectors:
  Pico:
    pins: [29, 28]
    pinlabels: [GP22, GND]
    show_pincount: false
  Pi:
    type: 40-pin header
    pins: [6, 2]
    pinlabels: [GND, 5V]
    show_pincount: false
  Shifter:
    type: 74AHCT125
    pins: [2, 3, 7, 14]
    pinlabels: [1A (in), 1Y (out), GND, VCC]
    notes: "Pins 1, 5, 9 and 12 to GND.\nPins 4, 10 and 13 to VCC.\n100 nF from VCC to GND."
    show_pincount: false
  Strip:
    type: WS2812B, 4 pixels a zone
    pins: [DIN, GND, 5V]
    notes: "1,000 µF from 5V (+) to GND.\nThe arrows point away from this end.\nZones: 1 2 3 4 5 A B C D."
    show_pincount: false

cables:
  W1: &wire {colors: [GN, BK], show_name: false, show_wirecount: false}
  W2: {<<: *wire, colors: [BK, RD], notes: "The 1.1 A fuse goes in the red\nwire, close to the Pi."}
  W3: {<<: *wire, colors: [GN, BK, RD], notes: "330 Ω goes in the green\nwire, close to the strip."}

connections:
  - [Pico: [GP22, GND], W1: [1, 2], Shifter: [2, 7]]
  - [Pi: [6, 2], W2: [1, 2], Shifter: [7, 14]]
  - [Shifter: [3, 7, 14], W3: [1-3], Strip: [DIN, GND, 5V]]
