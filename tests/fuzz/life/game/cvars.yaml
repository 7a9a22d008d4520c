cvars:
  r.Size: {type: int, unlimited: 0, flags: [scalability], was: [r.Extent]}
  r.Sparks: {values: [1, 2]}
