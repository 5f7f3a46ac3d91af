// list_routes: the URLs that the workspace serves, each with its handler.
import * as z from 'zod';
import { condenseGaps, gapsField } from '../../graph/gaps/gap';
import { gapsOfRoutes, gapsOfUnreadRoutes } from '../../graph/gaps/route-gaps';
import { methodNamed, parseRequest, routesContaining, routesServing } from '../../graph/queries/routes';
import { isWithin } from '../../workspace/paths';
import { defineTool } from '../tool';
import { gapsOfIndex } from './impact';

const LONGEST_PATH = 2000;

export const listRoutes = defineTool({
  name: 'list_routes',
  description: 'HTTP routes and their handlers. `path` is a URL or part of one.',
  set: 'core',
  waits: 'query',
  paged: true,
  input: { path: z.string().max(LONGEST_PATH).optional(), method: z.string().optional() },
  run(input, { engine, folder }) {
    const { graph } = engine;
    const { path, method } = parseRequest(input.path ?? '') ?? {
      path: input.path?.trim() ?? '',
      method: methodNamed(input.method),
    };
    // The routes that serve the path come first. A route for any path is no answer if others hold the text.
    const containing = routesContaining(graph, path, method);
    const serving = path === '' ? [] : routesServing(graph, path, method);
    const found = new Set([
      ...serving.filter((route) => containing.length === 0 || containing.includes(route)),
      ...containing,
    ]);
    const routes = [...found].filter(({ file }) => isWithin(folder, file));
    return {
      routes: routes.map(({ method, path, handler, file, line, framework, name }) => ({
        method,
        path,
        handler,
        file,
        line,
        framework,
        ...(name !== undefined && { name }),
      })),
      ...gapsField(
        condenseGaps([...gapsOfIndex(engine), ...gapsOfUnreadRoutes(graph, folder), ...gapsOfRoutes(routes)]),
      ),
    };
  },
});
