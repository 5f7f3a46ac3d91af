// Recognises the manifests and lock files that Plumbline cannot read. They name dependencies too, so a scan has to
// report them as unchecked.

const NAMES = [
  // JavaScript
  String.raw`deno\.lock|bun\.lockb|shrinkwrap\.yaml|deno\.jsonc?|bower\.json`,
  // Python
  String.raw`(pdm|pixi|requirements(-dev)?)\.lock|pylock(\.[^/.]+)?\.toml|(environment|conda-lock)\.ya?ml|pixi\.toml`,
  // The JVM
  String.raw`build\.sbt|ivy\.xml|project\.clj|deps\.edn`,
  // Go before modules, Perl, and Paket for .NET
  String.raw`(Gopkg|glide)\.lock|cpanfile(\.snapshot)?|paket\.(lock|dependencies)`,
  // C and C++
  String.raw`vcpkg\.json|conan\.lock|conanfile\.(txt|py)`,
  // Erlang's family, Dart and Apple's platforms
  String.raw`mix\.(exs|lock)|rebar\.(config|lock)|gleam\.toml|pubspec\.(yaml|lock)`,
  String.raw`Package\.(swift|resolved)|Podfile(\.lock)?|Cartfile(\.resolved)?`,
  // Haskell, R, Julia, Elm, OCaml and Crystal
  String.raw`[^/]+\.cabal|cabal\.project\.freeze|stack\.yaml(\.lock)?|renv\.lock|Manifest\.toml|elm\.json|[^/]+\.opam|shard\.(yml|lock)`,
];
const UNSUPPORTED = new RegExp(`(^|/)(${NAMES.join('|')})$`, 'i');
/** These often hold only the settings of tools, so they count only if their text declares dependencies. */
const SETUP = /(^|\/)setup\.(py|cfg)$/;

export function isUnsupportedManifest(file: string, textOf: () => string = () => ''): boolean {
  return UNSUPPORTED.test(file) || (SETUP.test(file) && /\b(install_requires|extras_require)\b/.test(textOf()));
}
