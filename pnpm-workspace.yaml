packages:
  - packages/*
allowBuilds:
  esbuild: false
  "@google/genai": false
  koffi: false
  protobufjs: false
catalog:
  zod: ^4.6.7
  better-sqlite3: ^13.2.0
  "@types/better-sqlite3": ^9.6.0
  chokidar: ^6.0.1
  "@mariozechner/pi-coding-agent": 0.73.1
  "@mariozechner/pi-tui": 0.73.1
packageExtensions:
  # It drives tsserver, which the workspace's TypeScript 7 no longer has.
  typescript-language-server:
    dependencies:
      typescript: 5.9.3
