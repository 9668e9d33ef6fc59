metadata:
  title: "Stage 3: the hub's six shared rails"

connectors:
  Pico:
    pins: [24, 25, 21, 26, 40, 38]
    pinlabels: [GP18, GP19, GP16, GP20, VBUS, GND]
    notes: Leave the Pico's own 3V3 pin free.
    show_pincount: false
  R1: &resistor {type: 47 Ω, style: simple}
  R2: *resistor
  Regulator:
    type: LD1117V33
    pins: [1, 2, 3]
    pinlabels: [GND, VOUT, VIN]
    notes: "Pin 1 is on the left, seen from the printed\nface with the legs down. The tab is VOUT.\n100 nF from VIN to GND."
    show_pincount: false
  Rails:
    type: shared by every socket
    pins: [SCK, MOSI, MISO, RST, 3V3, GND]
    notes: 100 µF from 3V3 (+) to GND.
    show_pincount: false

cables:
  W1: &wire {colors: [YE], show_name: false, show_wirecount: false}
  W2: {<<: *wire, colors: [YE]}
  W3: {<<: *wire, colors: [GN]}
  W4: {<<: *wire, colors: [GN]}
  W5: {<<: *wire, colors: [BU, VT]}
  W6: {<<: *wire, colors: [OG, BK]}
  W7: {<<: *wire, colors: [RD, BK]}

connections:
  - [Pico: [GP18], W1: [1], R1, W2: [1], Rails: [SCK]]
  - [Pico: [GP19], W3: [1], R2, W4: [1], Rails: [MOSI]]
  - [Pico: [GP16, GP20], W5: [1, 2], Rails: [MISO, RST]]
  - [Pico: [VBUS, GND], W6: [1, 2], Regulator: [VIN, GND]]
  - [Regulator: [VOUT, GND], W7: [1, 2], Rails: [3V3, GND]]
