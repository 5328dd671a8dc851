appId: org.spall.editor
productName: Spall
artifactName: Spall-${version}-${os}-${arch}.${ext}

directories:
  app: dist/app
  output: release
  buildResources: resources/icons

# `npm run build:app` bundles everything, so no package is copied or rebuilt.
files:
  - '**/*'
  - '!node_modules/**'
npmRebuild: false
electronLanguages: [en, en-US]
publish: null

# Spall uses none of these ways to run other code as the app. The release workflow also turns off `--inspect`, which
# the tests need to drive a packaged app.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true

fileAssociations:
  - ext: spall
    name: Spall level
    description: Spall level
    mimeType: application/x-spall
    role: Editor

win:
  target: nsis
nsis:
  oneClick: false
  # Windows registers file associations only for an installation for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.developer-tools
  # Apple silicon runs no unsigned program. Without a certificate, the app is signed ad hoc.
  identity: '-'
  hardenedRuntime: false

linux:
  target: [AppImage, tar.gz]
  category: Graphics
  executableName: spall-editor
  synopsis: Level editor for destructible structures
