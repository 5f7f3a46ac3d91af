// JAX-RS: the parameters of a resource method that a request fills.
//
// https://jakarta.ee/learn/jakartaee-tutorial/current/websvcs/rest-advanced/rest-advanced.html
import { type Framework } from '../framework';
import { JAX_RS_WIRING } from './jax-rs-routes';

export const JAX_RS: Framework = {
  name: 'JAX-RS',
  platform: 'java',
  wiring: JAX_RS_WIRING,
  security: {
    hint: /\.ws\.rs\b/i,
    handlers: [{ on: 'parameter', match: '**.{QueryParam,PathParam,FormParam,HeaderParam,CookieParam,MatrixParam}' }],
    sinks: [
      { kind: 'redirect', match: '**.Response.{seeOther,temporaryRedirect}' },
      { kind: 'request', match: '**.{Client(),ClientBuilder.newClient()}.target' },
    ],
  },
};
