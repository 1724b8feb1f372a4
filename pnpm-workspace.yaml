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
overrides:
  # The build reads only its table of models, which needs none of these clients.
  "@earendil-works/pi-ai>@anthropic-ai/sdk": "-"
  "@earendil-works/pi-ai>@aws-sdk/client-bedrock-runtime": "-"
  "@earendil-works/pi-ai>@aws-sdk/credential-provider-node": "-"
  "@earendil-works/pi-ai>@google/genai": "-"
  "@earendil-works/pi-ai>@smithy/node-http-handler": "-"
  "@earendil-works/pi-ai>openai": "-"
