cvars:
  r.Size: {type: int, default: 256, min: 1, max: 4096, flags: [scalability], help: Size.}
  r.Late: {late: true}
  r.Mode: {type: string, values: [plain, fancy], was: [r.Style]}
  r.Scale: {type: float, unlimited: 0}
