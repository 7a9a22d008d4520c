# Tidewrack, a made-up sailing game that ships on phones, desktops and one console.
dialect: native
schema: [cvars.yaml]

platforms:
  Android: {}
  IOS: {}
  Windows: {default_profile: Windows_Mid}
  Linux: {}
  Console: {default_profile: Console_Performance}

policy:
  - {cvar: r.Streaming.PoolSize, under: Android_Low, max: 400, at_every_level: true,
     reason: these phones are killed above about 1.5 GB}
  - {cvar: r.Mobile.ShadingPath, platform: Android, uniform: true, reason: shaders are built for one path}
  - {cvar: r.DynamicGI, under: Mobile, value: 0, reason: phone packages carry baked lighting only}
  - {cvar: game.SkipIntro, banned: true}
  - {texture: Ships.MaxLODSize, under: Android_Low, max: 1024}
