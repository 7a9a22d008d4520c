# Every cvar of the game. Because the list is complete, `cvarc check` reports any name that is not here.
complete: true
cvars:
  # View distance
  r.ViewDistanceScale: {type: float, default: 1, min: 0.1, max: 10, flags: [scalability, render_thread_safe], help: Scales the distance at which things are culled.}
  r.MeshLODBias: {type: int, default: 0, min: -1, max: 3, flags: [scalability, render_thread_safe], help: Mesh detail levels to skip.}

  # Anti-aliasing and upscaling
  r.AntiAliasing.Samples: {type: int, default: 8, min: 1, max: 32, flags: [scalability, render_thread_safe], help: Jitter positions of temporal anti-aliasing.}
  r.ScreenPercentage: {type: float, default: 100, min: 10, max: 200, flags: [scalability, render_thread_safe], help: Size of the 3D image before upscaling. Follows sg.ResolutionQuality.}
  r.Upscaler: {type: string, default: none, flags: [render_thread_safe], help: "none, spatial or temporal."}

  # Shadows
  r.Shadow.MaxResolution: {type: int, default: 2048, min: 128, max: 8192, flags: [scalability, render_thread_safe], help: Side of the largest shadow map.}
  r.Shadow.Cascades: {type: int, default: 3, min: 1, max: 6, flags: [scalability, render_thread_safe], help: Cascades of the sun's shadow.}
  r.Shadow.Contact: {type: bool, default: true, flags: [scalability, render_thread_safe], help: Screen-space shadows under ropes and rails.}

  # Lighting
  r.DynamicGI: {type: bool, default: false, flags: [render_thread_safe], help: Traced bounce light in place of baked light.}
  r.DynamicGI.RaysPerProbe: {type: int, default: 64, min: 8, max: 512, flags: [scalability, render_thread_safe], help: Rays for each light probe and frame.}
  r.AmbientOcclusion.Steps: {type: int, default: 8, min: 0, max: 32, flags: [scalability, render_thread_safe], help: Steps of screen-space occlusion; 0 turns it off.}

  # Post-processing
  r.Bloom.Passes: {type: int, default: 4, min: 0, max: 6, flags: [scalability, render_thread_safe], help: Blur passes of bloom; 0 turns it off.}
  r.MotionBlur: {type: bool, default: true, flags: [scalability, render_thread_safe], help: Blurs fast movement.}

  # Textures
  r.Streaming.PoolSize: {type: int, default: 1000, min: 64, max: 8000, flags: [scalability], help: Megabytes for streamed textures.}
  r.MaxAnisotropy: {type: int, default: 8, min: 1, max: 16, flags: [scalability, render_thread_safe], help: Texture filtering at grazing angles.}

  # Effects and foliage
  fx.SprayDensity: {type: float, default: 1, min: 0, max: 2, flags: [scalability], help: Scales the particles of bow spray and rain.}
  fx.Ocean.GridSize: {type: int, default: 256, min: 32, max: 1024, flags: [scalability, render_thread_safe], help: Side of the wave simulation's grid.}
  foliage.DensityScale: {type: float, default: 1, min: 0, max: 2, flags: [scalability], help: Scales the plants on islands.}

  # Physics, the game's own group
  p.Substeps: {type: int, default: 4, min: 1, max: 16, flags: [scalability], help: Physics steps for each frame. More keep the rigging steady in a storm.}
  p.Sail.Iterations: {type: int, default: 6, min: 1, max: 32, flags: [scalability], help: Solver passes over the cloth of the sails.}

  # Set for a device, and not in the menu
  r.VirtualGeometry: {type: bool, default: false, flags: [read_only], help: Streams meshes by cluster. Needs mesh shaders.}
  r.Mobile.ShadingPath: {type: int, default: 0, min: 0, max: 1, flags: [read_only], help: 0 is forward shading and 1 is deferred.}
  r.Vulkan: {type: bool, default: true, flags: [read_only], help: Renders with Vulkan instead of OpenGL ES.}
  r.Vulkan.FlushAfterPresent: {type: bool, default: false, flags: [read_only], help: Avoids a hang in old Zeta drivers.}
  t.MaxFPS: {type: float, default: 0, min: 0, max: 480, help: Frame rate limit; 0 for none.}
  a.MaxVoices: {type: int, default: 32, min: 8, max: 256, help: Sounds that can play at once.}
  s.LoadTimeLimit: {type: float, default: 5, min: 0.5, max: 50, help: Milliseconds of each frame for loading.}

  # For the player and for developers
  r.VSync: {type: bool, default: false, flags: [render_thread_safe], help: Waits for the display.}
  game.SkipIntro: {type: bool, default: false, help: Starts at sea.}
  game.ShowWind: {type: bool, default: false, flags: [cheat], help: Draws the wind field.}
