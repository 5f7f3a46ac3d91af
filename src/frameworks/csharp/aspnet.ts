// ASP.NET Core: start-up, middleware and the handlers of Razor Pages, which it finds by their names.
//
// See "Write custom ASP.NET Core middleware", "App startup" and "Introduction to Razor Pages" on Microsoft Learn.
import { type Framework } from '../framework';
import { ASPNET_WIRING } from './aspnet-endpoints';
import { ASPNET_SECURITY } from './aspnet-security';

export const ASPNET: Framework = {
  name: 'ASP.NET Core',
  platform: 'csharp',
  wiring: ASPNET_WIRING,
  security: ASPNET_SECURITY,
  isHook: ({ name, kind }) =>
    (kind === 'class' ? /^Startup$/ : /^(Configure\w*|Invoke(Async)?|On[A-Z]\w*)$/).test(name),
};
