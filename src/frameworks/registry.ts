// Lists every framework, and gives the rules for a file: those of its language, merged with those of its frameworks.
import type { Checking } from '../languages/checking';
import type { Conventions } from '../languages/conventions';
import type { Language } from '../languages/language';
import { languageOf, LANGUAGES, type FileOrPath } from '../languages/registry';
import type { Security } from '../languages/security-rules';
import { ASPNET } from './csharp/aspnet';
import { DOTNET_HTTP_CLIENT } from './csharp/http-client';
import { DOTNET_LIBRARIES } from './csharp/libraries';
import { UNITY } from './csharp/unity';
import type { Framework } from './framework';
import { CHI } from './go/chi';
import { ECHO } from './go/echo';
import { FIBER } from './go/fiber';
import { GIN } from './go/gin';
import { GORILLA_MUX } from './go/gorilla-mux';
import { GORM } from './go/gorm';
import { GO_LIBRARIES } from './go/libraries';
import { NET_HTTP } from './go/net-http';
import { JAVA_HTTP_CLIENTS } from './java/http-clients';
import { JAX_RS } from './java/jax-rs';
import { JPA } from './java/jpa';
import { JAVA_LIBRARIES } from './java/libraries';
import { JAVA_REMOTE_CALLS } from './java/remote-calls';
import { MYBATIS } from './java/mybatis';
import { SERVLET } from './java/servlet';
import { SPRING } from './java/spring';
import { THYMELEAF } from './java/thymeleaf';
import { ANGULAR } from './javascript/angular';
import { ANGULAR_ROUTER } from './javascript/angular-router';
import { ASTRO } from './javascript/astro';
import { DOCUSAURUS } from './javascript/docusaurus';
import { EVENT_EMITTERS } from './javascript/events';
import { EXPO_ROUTER } from './javascript/expo-router';
import { EXPRESS } from './javascript/express';
import { FASTIFY } from './javascript/fastify';
import { GATSBY } from './javascript/gatsby';
import { GENERATED_CLIENTS } from './javascript/generated-clients';
import { HONO } from './javascript/hono';
import { JAVASCRIPT_HTTP_CLIENTS } from './javascript/http-clients';
import { JOB_QUEUES } from './javascript/job-queues';
import { KOA } from './javascript/koa';
import { JAVASCRIPT_LIBRARIES } from './javascript/libraries';
import { LINKS } from './javascript/links';
import { JAVASCRIPT_MOCKING } from './javascript/mocking';
import { MONGOOSE } from './javascript/mongoose';
import { NESTJS } from './javascript/nestjs';
import { NEXT } from './javascript/next';
import { NODE_HTTP } from './javascript/node-http';
import { NUXT } from './javascript/nuxt';
import { PASSPORT } from './javascript/passport';
import { REACT } from './javascript/react';
import { REACT_EMAIL } from './javascript/react-email';
import { REACT_ROUTER } from './javascript/react-router';
import { REMOTE_CALLS } from './javascript/remote-calls';
import { SCHEMAS } from './javascript/schemas';
import { SERVERLESS_JAVASCRIPT } from './javascript/serverless';
import { SVELTEKIT } from './javascript/sveltekit';
import { TANSTACK_ROUTER } from './javascript/tanstack-router';
import { TYPEORM } from './javascript/typeorm';
import { VUE_ROUTER } from './javascript/vue-router';
import { ZOD } from './javascript/zod';
import { withFrameworks } from './merging';
import { finderByName, methodsWithFields } from './model-api';
import { CELERY } from './python/celery';
import { DJANGO } from './python/django/django';
import { DJANGO_REST_FRAMEWORK } from './python/django-rest-framework';
import { FASTAPI } from './python/fastapi';
import { FLASK } from './python/flask';
import { PYTHON_FORMS } from './python/forms';
import { PYTHON_HTTP_CLIENTS } from './python/http-clients';
import { BLINKER } from './python/signals';
import { TASK_QUEUES } from './python/task-queues';
import { JINJA } from './python/jinja';
import { PYTHON_LIBRARIES } from './python/libraries';
import { OTHER_PYTHON_SERVERS } from './python/other-servers';
import { PYDANTIC } from './python/pydantic';
import { PYTEST } from './python/pytest';
import { SQLALCHEMY } from './python/sqlalchemy';
import { ACTIX_WEB } from './rust/actix-web';
import { AXUM } from './rust/axum';
import { RUST_BINDINGS } from './rust/foreign-bindings';
import { RUST_HTTP_CLIENTS } from './rust/http-clients';
import { SERDE } from './rust/serde';

/** A message names the caller of the first rule that matches, so a platform's `libraries.ts` follows its frameworks. */
export const FRAMEWORKS: readonly Framework[] = [
  DJANGO,
  DJANGO_REST_FRAMEWORK,
  FLASK,
  FASTAPI,
  JINJA,
  PYDANTIC,
  SQLALCHEMY,
  CELERY,
  TASK_QUEUES,
  BLINKER,
  PYTHON_HTTP_CLIENTS,
  PYTHON_FORMS,
  OTHER_PYTHON_SERVERS,
  PYTEST,
  PYTHON_LIBRARIES,
  NODE_HTTP,
  EXPRESS,
  FASTIFY,
  KOA,
  HONO,
  REACT,
  NESTJS,
  ANGULAR,
  NEXT,
  NUXT,
  SVELTEKIT,
  REACT_ROUTER,
  VUE_ROUTER,
  TANSTACK_ROUTER,
  ANGULAR_ROUTER,
  ASTRO,
  GATSBY,
  EXPO_ROUTER,
  DOCUSAURUS,
  REACT_EMAIL,
  LINKS,
  TYPEORM,
  MONGOOSE,
  PASSPORT,
  EVENT_EMITTERS,
  JOB_QUEUES,
  JAVASCRIPT_HTTP_CLIENTS,
  GENERATED_CLIENTS,
  ZOD,
  SCHEMAS,
  REMOTE_CALLS,
  SERVERLESS_JAVASCRIPT,
  JAVASCRIPT_MOCKING,
  JAVASCRIPT_LIBRARIES,
  SERVLET,
  SPRING,
  THYMELEAF,
  JAX_RS,
  JPA,
  MYBATIS,
  JAVA_HTTP_CLIENTS,
  JAVA_REMOTE_CALLS,
  JAVA_LIBRARIES,
  NET_HTTP,
  GIN,
  CHI,
  ECHO,
  GORILLA_MUX,
  FIBER,
  GORM,
  GO_LIBRARIES,
  AXUM,
  ACTIX_WEB,
  RUST_HTTP_CLIENTS,
  SERDE,
  RUST_BINDINGS,
  ASPNET,
  DOTNET_HTTP_CLIENT,
  UNITY,
  DOTNET_LIBRARIES,
];

/** Empty for a file that is not in a parsed language. */
export function conventionsFor(file: FileOrPath): Conventions {
  return rulesFor(file)?.conventions ?? {};
}

export function checkingFor(file: FileOrPath): Checking | undefined {
  return rulesFor(file)?.editing?.checking;
}

/** Undefined if the security scan does not read the file's language. */
export function securityFor(file: FileOrPath): Security | undefined {
  return rulesFor(file)?.security;
}

const modelApis = FRAMEWORKS.flatMap(({ modelApi }) => modelApi ?? []);

/** The description of a library's class for models, given its dotted name. */
export const libraryTypeNamed = finderByName(modelApis.flatMap(({ classes }) => classes));
export const libraryFunctionNamed = finderByName(modelApis.flatMap(({ functions = [] }) => functions));
/** The names of the described methods whose keywords name fields, such as `filter`. */
export const METHODS_WITH_FIELDS: ReadonlySet<string> = new Set(modelApis.flatMap(methodsWithFields));

function rulesFor(file: FileOrPath): Language | undefined {
  return merged.get(languageOf(file));
}

const merged = new Map<Language | undefined, Language>(
  LANGUAGES.filter(({ syntax }) => syntax).map((language) => {
    const frameworks = FRAMEWORKS.filter(({ platform }) => platform === language.platform?.id);
    return [language, withFrameworks(language, frameworks)];
  }),
);
