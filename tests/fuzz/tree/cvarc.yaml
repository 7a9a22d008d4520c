dialect: native
schema: [cvars.yaml]
platforms:
  Android: {}
