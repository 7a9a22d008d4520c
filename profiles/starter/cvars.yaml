# The game's cvars. `cvarc schema header` turns them into typed C handles.
# Because the list is complete, `cvarc check` reports any name that is not here.
complete: true
cvars:
  r.ViewDistanceScale: {type: float, default: 1, min: 0.1, max: 10, flags: [scalability], help: Scales draw distance.}
  r.Shadow.MaxResolution: {type: int, default: 2048, min: 128, max: 8192, flags: [scalability], help: Side of the largest shadow map.}
  r.VSync: {type: bool, default: true, flags: [player], help: Waits for the display before showing a frame.}
  t.MaxFPS: {type: int, default: 0, min: 0, unlimited: 0, flags: [player], help: Caps the frame rate; 0 leaves it free.}
