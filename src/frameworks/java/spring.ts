// Spring: the interfaces that it calls, Spring Data's derived queries, and its controllers and templates.
//
// https://docs.spring.io/spring-data/jpa/reference/jpa/query-methods.html
// See also "Annotated Controllers" in the Spring Framework reference, under Web MVC.
import { SETS_LOCATION } from '../../languages/security-rules';
import { baseRule, decoratedWith } from '../../languages/hooks';
import { accessorRule, outsideBaseRule } from '../../languages/java/hooks';
import { type Framework } from '../framework';
import { SPRING_DATA_MODELS } from './spring-data';
import { SPRING_WIRING } from './spring-wiring';

const REST_TEMPLATE =
  '**.{RestTemplate(),RestOperations(),RestTemplateBuilder().**.build(),RestTemplateBuilder().build()}';

/** The types and annotations of the parameters that do not come from the request's text. */
const SUPPLIED_BY_SPRING =
  /^(Model\w*|Map|BindingResult|Errors|\w*(Principal|Authentication\w*|Servlet\w+|WebRequest|Session\w*|UserDetails|Exchange|Writer|OutputStream)|Locale|TimeZone|Pageable|RedirectAttributes|UriComponentsBuilder|Jwt)\b|@(?!Valid|Pattern|Size|Not|Nullable)/;

export const SPRING: Framework = {
  name: 'Spring',
  platform: 'java',
  hooks: [
    outsideBaseRule('HandlerInterceptor', 'handle preHandle postHandle afterCompletion'),
    outsideBaseRule(
      'CommandLineRunner ApplicationRunner InitializingBean DisposableBean',
      'run afterPropertiesSet destroy',
    ),
    outsideBaseRule('Validator ConstraintValidator', 'supports validate initialize isValid'),
    outsideBaseRule('Converter Formatter', 'convert parse print'),
    {
      // A repository's query is derived from the method's name, unless `@Query` spells it out.
      ...baseRule('Spring Data', /^org\.springframework\.data\.|Repository$/, '*By* findAll save saveAll delete count'),
      when: (symbol, owner) => owner?.kind === 'interface' && !decoratedWith(/Query$/)(symbol),
    },
    accessorRule(/ConfigurationProperties$/),
  ],
  modelApi: SPRING_DATA_MODELS,
  plainDecorators: /^Transactional$/,
  wiring: SPRING_WIRING,
  security: {
    hint: /springframework\.web/i,
    handlers: [
      {
        on: 'parameter',
        match: '**.{RequestParam,PathVariable,RequestBody,RequestHeader,CookieValue,RequestPart,ModelAttribute}',
      },
      // Spring fills a text or a form from the request even if it has no annotation.
      {
        on: 'function',
        match: '**.{Request,Get,Post,Put,Patch,Delete}Mapping',
        except: SUPPLIED_BY_SPRING,
        returns: { kind: 'redirect', prefix: 'redirect:' },
      },
    ],
    sinks: [
      {
        kind: 'sql',
        match: '**.{JdbcTemplate,NamedParameterJdbcTemplate,JdbcOperations}().{query*,update,batchUpdate,execute}',
      },
      { kind: 'sql', match: '**.{JdbcClient,DatabaseClient}{(),.create()}.sql **.JpaSort.unsafe' },
      { kind: 'code', match: '**.{Spel,}ExpressionParser().parse{Expression,Raw}' },
      { kind: 'path', match: '**.{FileSystem,FileUrl,Url,Path,ClassPath}Resource **.ResourceLoader().getResource' },
      {
        kind: 'path',
        match: '**.MultipartFile().transferTo **.FileSystemUtils.deleteRecursively **.ResourceUtils.getFile',
      },
      { kind: 'request', match: `${REST_TEMPLATE}.{getFor*,postFor*,patchFor*,headFor*,exchange,execute,put,delete}` },
      { kind: 'request', match: '**.{Web,Rest}Client{.create,{(),.}**.{uri,baseUrl}} **.RequestEntity.{get,post,put}' },
      {
        kind: 'xss',
        match: '**.{Request,Get,Post,Put,Patch,Delete}Mapping',
        isResult: true,
        takes: 'result',
        after: /<[a-z!]/i,
        confidence: 0.9,
      },
      { kind: 'xss', match: '**.ResponseEntity.**.body **.ResponseEntity.ok', after: /<[a-z!]/i, confidence: 0.9 },
      {
        kind: 'redirect',
        match: '**.RedirectView **.RedirectView().setUrl **.ResponseEntity.**.location **.HttpHeaders().setLocation',
      },
      {
        kind: 'redirect',
        match: '**.ResponseEntity.**.header **.HttpHeaders().{add,set}',
        takes: '1',
        when: SETS_LOCATION,
      },
      {
        kind: 'redirect',
        match: '**.ModelAndView **.ModelAndView().setViewName',
        after: /^redirect:(?!\/[^/]|[\w.-]+[/?]|\w+:\/\/[^/]+\/)/,
      },
      { kind: 'template', match: '**.{Spring,I,}TemplateEngine().process', after: /^$|[<\s]/ },
      { kind: 'nosql_text', match: '**.BasicQuery' },
      { kind: 'ldap', match: '**.LdapTemplate().search', takes: '1' },
    ],
    sanitisers: [
      { match: '**.HtmlUtils.htmlEscape', clears: ['xss'] },
      { match: '**.LdapEncoder.filterEncode', clears: ['ldap'] },
      { match: '**.UriUtils.encode{,PathSegment,QueryParam}', clears: ['xss', 'request', 'redirect'] },
      { match: 'org.springframework.util.StringUtils.getFilename', clears: ['path'] },
    ],
    carriers: '**.UriComponentsBuilder.from{UriString,HttpUrl,Uri} **.StringUtils.cleanPath **.StreamUtils.copyTo*',
  },
};
