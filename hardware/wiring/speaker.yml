metadata:
  title: "Extra: a speaker"

connectors:
  Pi:
    type: 40-pin header
    pins: [35, 12, 40, 14, 4]
    pinlabels: [GPIO19, GPIO18, GPIO21, GND, 5V]
    show_pincount: false
  Amplifier:
    type: MAX98357A board
    pins: [LRC, BCLK, DIN, GND, VIN, OUT plus, OUT minus]
    notes: GAIN and SD stay free.
    show_pincount: false
  Speaker:
    type: 8 Ω, 2 W
    pinlabels: [plus, minus]
    show_pincount: false

cables:
  W1: {colors: [BU, YE, GN, BK, RD], show_name: false, show_wirecount: false}
  W2: {colors: [RD, BK], show_name: false, show_wirecount: false}

connections:
  - [Pi: [35, 12, 40, 14, 4], W1: [1-5], Amplifier: [LRC, BCLK, DIN, GND, VIN]]
  - [Amplifier: [OUT plus, OUT minus], W2: [1, 2], Speaker: [1, 2]]
