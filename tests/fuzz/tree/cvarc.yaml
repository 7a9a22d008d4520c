dialect: native
schema: [cvars.yaml]
platforms:
  Android: {}
groups:
  ShadowQuality: {names: [Off, Low, High, Epic], was: [Shadows]}
