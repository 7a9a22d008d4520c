# How cvarc reads this project. Paths start from this folder, and options override it.
dialect: native
schema: [cvars.yaml]

# `cvarc bake` writes a blob for each. A device that no rule fits gets the default profile.
platforms:
  Android: {default_profile: Android_Low}
  Linux: {default_profile: Desktop}
  Windows: {default_profile: Desktop}

# Rules that `cvarc check` holds every profile to.
policy:
  - {cvar: t.MaxFPS, under: Android_Low, max: 30, reason: these phones overheat}
