// Lists the web frameworks that have no rules for their routes, by the signs that a workspace uses them, so that an
// answer can say whose routes it lacks. When a framework gets such rules, remove it here.

/** A framework of a parsed language. It is used if code imports one of the packages, or a part of one. */
export interface ImportedRouter {
  name: string;
  platform: string;
  packages: string[];
}

/** A framework that shows in the text of a manifest, or of source code that is not parsed. */
export interface WrittenRouter {
  name: string;
  files: RegExp;
  text: RegExp;
}

/** By platform and name. Packages are separated by spaces. */
const PACKAGES: Record<string, Record<string, string>> = {
  python: {
    Tornado: 'tornado.web',
    aiohttp: 'aiohttp.web',
    Sanic: 'sanic',
    Falcon: 'falcon',
    Bottle: 'bottle',
    Pyramid: 'pyramid',
    CherryPy: 'cherrypy',
    Litestar: 'litestar',
    Chalice: 'chalice',
    Connexion: 'connexion',
    'Django Ninja': 'ninja',
  },
  javascript: {
    hapi: '@hapi/hapi hapi',
    restify: 'restify',
    Polka: 'polka',
    Elysia: 'elysia',
    AdonisJS: '@adonisjs/core',
    Feathers: '@feathersjs/feathers',
    LoopBack: '@loopback/rest',
    Sails: 'sails',
    'Solid Router': '@solidjs/router',
    wouter: 'wouter',
    'Reach Router': '@reach/router',
    'Qwik City': '@builder.io/qwik-city',
    tRPC: '@trpc/server',
    'routing-controllers': 'routing-controllers',
    tsoa: 'tsoa',
  },
  java: {
    Micronaut: 'io.micronaut.http',
    Javalin: 'io.javalin',
    'Vert.x': 'io.vertx.ext',
    Play: 'play.mvc',
    Struts: 'org.apache.struts2',
  },
  go: {
    Fiber: 'github.com/gofiber/fiber',
    httprouter: 'github.com/julienschmidt/httprouter',
    Beego: 'github.com/beego/beego',
    Iris: 'github.com/kataras/iris',
  },
  rust: {
    Rocket: 'rocket',
    warp: 'warp',
    Poem: 'poem',
    Tide: 'tide',
    Salvo: 'salvo',
  },
  csharp: {
    FastEndpoints: 'FastEndpoints',
    Carter: 'Carter',
    ServiceStack: 'ServiceStack',
  },
  cpp: { Crow: 'crow', Drogon: 'drogon', 'Oat++': 'oatpp' },
};

export const IMPORTED_ROUTERS: readonly ImportedRouter[] = Object.entries(PACKAGES).flatMap(([platform, byName]) =>
  Object.entries(byName).map(([name, packages]) => ({ name, platform, packages: packages.split(' ') })),
);

const COMPOSER = /(^|\/)composer\.json$/;
const PACKAGE = /(^|\/)package\.json$/;
const GEMFILE = /(^|\/)Gemfile$/;

export const WRITTEN_ROUTERS: readonly WrittenRouter[] = [
  { name: 'Laravel', files: COMPOSER, text: /"laravel\/(lumen-)?framework"/ },
  { name: 'Laravel', files: /(^|\/)routes\/.*\.php$/, text: /\bRoute::/ },
  { name: 'Symfony', files: COMPOSER, text: /"symfony\/(framework-bundle|routing)"/ },
  { name: 'Slim', files: COMPOSER, text: /"slim\/slim"/ },
  { name: 'CakePHP', files: COMPOSER, text: /"cakephp\/cakephp"/ },
  { name: 'CodeIgniter', files: COMPOSER, text: /"codeigniter4?\/framework"/ },
  { name: 'Yii', files: COMPOSER, text: /"yiisoft\/yii2"/ },
  { name: 'Rails', files: /(^|\/)config\/routes\.rb$/, text: /\broutes\.draw\b/ },
  { name: 'Rails', files: GEMFILE, text: /^\s*gem ["']rails["']/m },
  { name: 'Sinatra', files: GEMFILE, text: /^\s*gem ["']sinatra["']/m },
  { name: 'Grape', files: GEMFILE, text: /^\s*gem ["']grape["']/m },
  { name: 'Phoenix', files: /(^|\/)mix\.exs$/, text: /\{:phoenix,/ },
  { name: 'Ktor', files: /\.kt$/, text: /^import io\.ktor\.(server\.)?routing\b/m },
  { name: 'Spring in Kotlin or Groovy', files: /\.(kt|groovy)$/, text: /^import org\.springframework\.web\.bind\b/m },
  { name: 'JAX-RS in Kotlin', files: /\.kt$/, text: /^import (javax|jakarta)\.ws\.rs\.(Path\b|\*)/m },
  { name: 'Play', files: /(^|\/)conf\/routes$/, text: /^(GET|POST)\s/m },
  { name: 'Akka HTTP or http4s', files: /(^|\/)build\.sbt$/, text: /"(akka|pekko)-http"|"http4s-dsl"/ },
  { name: 'Vapor', files: /(^|\/)Package\.swift$/, text: /\bvapor\/vapor\b/ },
  { name: 'Shelf', files: /(^|\/)pubspec\.yaml$/, text: /^\s+shelf_router:/m },
  { name: "Remix's nested folders", files: PACKAGE, text: /"remix-flat-routes"|"@remix-run\/react": *"\D?1\./ },
  { name: 'Razor Pages or Blazor', files: /\.(cshtml|razor)$/, text: /^\uFEFF?@page\b/m },
  { name: 'Java servlets', files: /(^|\/)WEB-INF\/web\.xml$/, text: /<servlet-mapping>/ },
];
