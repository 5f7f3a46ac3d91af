// The libraries that check data against a schema: what each of their calls lets through.
//
// See the READMEs of Zod, Yup, TypeBox and class-validator, and
// https://joi.dev/api
// https://valibot.dev/api
// https://express-validator.github.io/docs/api/validation-chain
import type { SchemaRule } from '../../languages/security-rules';
import type { Framework } from '../framework';

const LIBRARY = '{zod,joi,@hapi/joi,celebrate.Joi,yup,valibot,@sinclair/typebox,typebox,express-validator}**';
/** The checks that express-validator and class-validator both take from validator.js, without their `is`. */
const HARMLESS_CHECKS =
  'In,Int,Float,Numeric,Decimal,Boolean,Date,ISO8601,UUID,MongoId,Alpha,Alphanumeric,Hexadecimal,HexColor,Hash,IP,Port,Locale';
const TEXT_CHECKS = 'String,Email,URL,Url,JWT,Base64,FQDN';

const NAMES: Record<SchemaRule['role'], string> = {
  harmless: `number,int,integer,bigint,boolean,bool,date,datetime,enum,enum_,nativeEnum,literal,valid,equal,oneOf,picklist,null,undefined,
    uuid,uuidv4,uuidv7,guid,cuid,cuid2,ulid,nanoid,alphanum,token,hex,ip,ipv4,ipv6,isoDate,forbidden,Number,Integer,Boolean,Literal,Enum,
    is{${HARMLESS_CHECKS}},equals,toInt,toFloat,toBoolean,toDate`,
  text: `string,email,url,String,is{${TEXT_CHECKS}},trim,escape,normalizeEmail`,
  pattern: 'regex,pattern,matches',
  all: 'intersection,intersect,optional,nullable,nullish,pipe,and,concat,merge,extend,append,shape,looseObject,compile,Optional,Object',
  list: 'array,items,of,Array',
  object: 'object,strictObject,keys',
  open: 'passthrough,loose,catchall,unknown',
  either: 'or,union,discriminatedUnion,alternatives,try,Union',
  custom: 'refine,superRefine,custom,test',
  field: 'body,query,param,check,header,cookie',
};

export const SCHEMAS: Framework = {
  name: 'Schemas for JavaScript',
  platform: 'javascript',
  security: {
    hint: /\bmatchedData\b/i,
    sources: [{ match: 'express-validator.matchedData', isValidated: true }],
    schemas: [
      // An object of Yup's keeps the keys that it does not list.
      { role: 'all', match: 'yup**.object' },
      ...Object.entries(NAMES).map(([role, names]) => ({
        role: role as SchemaRule['role'],
        match: `${LIBRARY}.{${names.replace(/\s/g, '')}}`,
      })),
    ],
    // TypeScript's own types are not checked when a request comes in, so only decorators and pipes count.
    declarations: [
      { admits: 'harmless', declared: new RegExp(`@Is(${HARMLESS_CHECKS.replaceAll(',', '|')})\\(`) },
      {
        admits: 'harmless',
        declared: /@Is(Enum|Number(String)?|DateString|BooleanString)\(|\bParse(Int|Float|Bool|UUID|Enum|Date)Pipe\b/,
      },
      { admits: 'text', declared: new RegExp(`@Is(${TEXT_CHECKS.replaceAll(',', '|')})\\(`) },
      { admits: 'pattern', declared: /@Matches\(\s*(\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/)/ },
    ],
  },
};
