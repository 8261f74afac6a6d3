packages:
  - packages/*
  - benchmarks
engineStrict: true
shellEmulator: true
allowBuilds:
  esbuild: false
  pnpm: false
