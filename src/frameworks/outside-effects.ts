// Lists the calls by which code reaches a database, a store in the browser or another server, by their API paths. They
// only decide what a call graph shows first, so a library that is missing here makes no answer wrong.
import { anyPattern } from '../base/patterns';

/** A `store` is a database or the state of a client. */
export type OutsideEffect = 'store' | 'request';

const DATABASE_CALLS = [
  /^django\.[\w.]+(\(\))?\.(objects\.|(save|delete)$)|^django\.db\.connection\b/,
  /^(sqlalchemy|sqlmodel)[\w.]*\.(\w*Session|\w*sessionmaker|create_\w*engine)\(\)[.(]/,
  /^flask_sqlalchemy\.SQLAlchemy\(\)\.(session\.|Model\.query\b|\w+_or_404|paginate)/,
  /^(sqlite3|psycopg2?|asyncpg|pymysql|pymongo|motor|redis)\.[\w.]+\(\)\./,
  // Prisma's client is often generated into the workspace and ignored, and is then known only by its name.
  /^(@prisma\/client\.|\?\.?)PrismaClient\(\)\./,
  /^(typeorm|mongoose|mongodb|sequelize|knex|kysely|pg|mysql2?|better-sqlite3|redis|ioredis)\b[\w./]*\(\)\./,
  /^(drizzle-orm\/[\w/-]+\.drizzle|@supabase\/[\w-]+\.\w+|@clickhouse\/client\.createClient)\(\)\./,
  /^(java\.sql\.(Connection|\w*Statement)|(javax|jakarta)\.persistence\.EntityManager|org\.hibernate\.Session)\(\)\./,
  /^org\.springframework\.(data\.[\w.]+Repository|jdbc\.core\.[\w.]*Jdbc(Template|Client))\(\)\./,
  /^(database\/sql|github\.com\/jmoiron\/sqlx|gorm\.io\/gorm|github\.com\/jinzhu\/gorm)\.(DB|Tx|Conn)\(\)\./,
];

const CLIENT_STORE_CALLS = [
  /^(pinia\.defineStore|vuex\.(createStore|useStore|Store)|svelte\/store\.writable)\b/,
  /^zustand(\/\w+)?\.create\w*\b/,
  /^(@reduxjs\/toolkit\.create(Slice|AsyncThunk)|react-redux\.use(Selector|Dispatch)|@ngrx\/store\.Store\(\))/,
];

const REQUEST_CALLS = [
  /^((window|globalThis)\.)?\$?fetch$|^(axios|ky|got|ofetch|superagent)\b|^@angular\/common\/http\.HttpClient\(\)\./,
  /^(requests|httpx|aiohttp)\.(\w+\(\)\.)?(get|post|put|patch|delete|request)$|^urllib\.request\.urlopen$/,
  /^(java\.net\.http\.HttpClient|org\.springframework\.web\.[\w.]+\.(RestTemplate|RestClient|WebClient))\b/,
  /^net\/http\.(Client\(\)\.)?(Do|Get|Post)$/,
];

const STORE_CALL = anyPattern([...DATABASE_CALLS, ...CLIENT_STORE_CALLS]);
const REQUEST_CALL = anyPattern(REQUEST_CALLS);

/** What a call with this API path reaches, if anything. */
export function effectOfCall(path: string): OutsideEffect | undefined {
  return STORE_CALL.test(path) ? 'store' : REQUEST_CALL.test(path) ? 'request' : undefined;
}

/** Whether a library writes the bodies of the methods of a type with this base, as queries of a database. */
export function isRepositoryBase(base: string): boolean {
  return /^org\.springframework\.data\.[\w.]*Repository$/.test(base);
}
