# How cvarc reads this project. Paths start from this folder, and options override it.
dialect: native
schema: [cvars.yaml]

# `cvarc bake` writes a blob for each. A device that no rule fits gets the default profile, or the platform's own.
platforms:
  Android: {default_profile: Android_Low}
  Linux: {}
  Windows: {}

# Rules that `cvarc check` holds every profile to.
policy:
  - {cvar: t.MaxFPS, platform: Android, max: 60, reason: phones overheat above that}
