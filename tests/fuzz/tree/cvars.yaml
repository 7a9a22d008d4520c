cvars:
  r.Size: {type: int, default: 256, min: 1, max: 4096, flags: [scalability], help: Size.}
  r.Late: {late: true}
