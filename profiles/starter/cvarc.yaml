# How cvarc reads this project. Paths start from this folder, and options override it.
dialect: native
schema: [cvars.yaml]

# `cvarc bake` writes a blob for each. A device that no rule fits gets the default profile.
platforms:
  Android: {default_profile: Android_Mid}
  IOS: {default_profile: IOS_Mid}
  Linux: {parent: Desktop, default_profile: Mid}
  Mac: {parent: Desktop, default_profile: Mid}
  Web: {parent: Desktop, default_profile: Mid}
  Windows: {parent: Desktop, default_profile: Mid}

# Rules that `cvarc check` holds every profile to.
policy:
  - {cvar: t.MaxFPS, platform: Android, max: 60, reason: phones overheat above that}
