// Lists the libraries in which a model names the models that it is related to, so that their files import each other.
import { oneOf } from '../languages/hooks';

/** Matches the name of a package, as the target of a `depends_on` edge has it. */
export const MODEL_PACKAGES = oneOf(`
  typeorm @mikro-orm/* sequelize sequelize-typescript @sequelize/core objection bookshelf drizzle-orm @adonisjs/lucid
  mongoose @nestjs/mongoose @typegoose/typegoose graphql type-graphql @nestjs/graphql
  sqlalchemy sqlmodel pydantic peewee tortoise marshmallow graphene strawberry
`);
