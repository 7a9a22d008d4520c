- id: cvarc
  name: cvarc check --staged
  description: Fails on each fault that a commit brings to a project's config. Give the project's folder in `args`.
  entry: cvarc check --staged --werror
  language: system
  pass_filenames: false
  always_run: true
