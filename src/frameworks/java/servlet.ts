// The Servlet API. Its classes are matched by their simple names, so `javax` and `jakarta` are both covered.
//
// See `HttpServlet`, `Filter`, `HttpServletRequest` and `HttpServletResponse` in the Jakarta Servlet API docs.
import { outsideBaseRule } from '../../languages/java/hooks';
import { SETS_LOCATION } from '../../languages/security-rules';
import { type Framework } from '../framework';

const RESPONSE = '**.{HttpServletResponse,ServletResponse}()';

export const SERVLET: Framework = {
  name: 'Servlets',
  platform: 'java',
  hooks: [
    outsideBaseRule('HttpServlet', 'doGet doPost doPut doDelete doHead doOptions service init destroy'),
    outsideBaseRule('Filter *Filter', 'doFilter doFilterInternal init destroy'),
  ],
  security: {
    hint: /ServletRequest/i,
    sources: [
      {
        match:
          '**.{HttpServletRequest,ServletRequest}().{getParameter*,getHeader*,getCookies,getQueryString,getInputStream,getReader,getPathInfo,getRequestURI,getRequestURL,getPart,getParts}',
      },
    ],
    sinks: [
      {
        kind: 'xss',
        match: `${RESPONSE}.{getWriter,getOutputStream}().{print,println,printf,format,write,append}`,
        takes: '*',
      },
      { kind: 'redirect', match: `${RESPONSE}.sendRedirect` },
      { kind: 'redirect', match: `${RESPONSE}.{set,add}Header`, takes: '1', when: SETS_LOCATION },
      { kind: 'path', match: '**.getRequestDispatcher' },
    ],
  },
};
