// Django: its models, forms, views and admin, the files that it loads, and its requests and responses.
//
// https://docs.djangoproject.com/en/4.1/ref/models/instances
// See also "QuerySet API reference", "Form and field validation", "The Django admin site", "Middleware", "How to create
// custom django-admin commands" and "Request and response objects" in the same docs.
import { ANY_NAME, baseRule, oneOf, pathMatches, type HookRule } from '../../../languages/hooks';
import { type SourceRule } from '../../../languages/security-rules';
import { listsBase, type SymbolFact } from '../../../syntax/symbols';
import { type Framework } from '../../framework';
import { viewRule } from '../views';
import { DJANGO_MODELS } from './models';
import { DJANGO_WIRING } from './wiring';

const REQUEST_MEMBERS = '{GET,POST,COOKIES,FILES,META,query_params}';
/** The members of a view's request that are too common to go by the name `request` alone. */
const REQUEST_PARTS = [{ at: '0.data 0.json', isStructured: true }, { at: '0.body 0.headers' }];
const OWN_ADDRESS = '{path,path_info,get_full_path,build_absolute_uri}';

/** What a model inherits, and what Django generates for its fields and relations. */
const MODEL_MEMBERS = [
  '_.*|objects|pk|id|Meta|DoesNotExist|MultipleObjectsReturned|NotUpdated|check|from_db|serializable_value',
  'a?(save|delete|refresh_from_db)|save_base|(full_)?clean|clean_fields|validate_(unique|constraints)',
  'prepare_database_save|(date|unique)_error_message|get_(constraints|deferred_fields|\\w+_display|\\w+_order)',
  'get_(next|previous)_(by_\\w+|in_order)|set_\\w+_order|\\w+_(set|id|ptr)',
];

const BY_BASE: HookRule[] = [
  baseRule(
    "Django's model",
    /^django\.(db\.models\.(base\.)?Model|contrib\.auth\.\w+\.(Abstract\w+|\w+Mixin))$/,
    `save asave delete adelete clean clean_fields full_clean validate_unique validate_constraints refresh_from_db from_db
    get_absolute_url natural_key get_full_name get_short_name get_username has_perm has_perms has_module_perms is_active
    is_staff set_password check_password Meta objects USERNAME_FIELD REQUIRED_FIELDS`,
  ),
  baseRule(
    "Django's ORM",
    /^django\.db\.models\.[\w.]*(Manager|QuerySet|Field)$|^django\.contrib\.auth\.[\w.]*Manager$/,
    `get_queryset get_by_natural_key create_user create_superuser create get filter all update delete to_python
    from_db_value get_prep_value get_db_prep_value db_type deconstruct formfield pre_save contribute_to_class`,
  ),
  baseRule(
    "Django's form",
    /^django\.(contrib\.auth\.)?forms\./,
    `clean clean_* validate validate_* filter_* save is_valid full_clean has_changed to_python prepare_value
    widget_attrs get_context render value_from_datadict Meta Media`,
  ),
  viewRule(/django/),
  baseRule(
    "Django's command",
    /^django\.core\.management\./,
    'handle add_arguments execute handle_label handle_app_config create_parser help',
  ),
  baseRule('Django', /^django\.apps\./, 'ready name label verbose_name default_auto_field'),
  baseRule(
    "Django's admin",
    /^django\.contrib\.admin\./,
    `get_queryset get_urls get_form get_fields get_fieldsets get_readonly_fields get_list_display get_actions
    get_search_results save_model delete_model save_formset has_*_permission formfield_for_* change_view changelist_view
    lookups queryset Media`,
  ),
];

/** Middleware, authentication backends, path converters and database routers need no base class. */
const BY_NAME: HookRule[] = [
  {
    caller: 'Django or Scrapy',
    level: 'member',
    names: oneOf('process_request process_response process_view process_exception process_template_response'),
    when: (_, owner) => isNamedOrBasedOn(owner, /Middleware/),
  },
  {
    caller: 'Django',
    level: 'member',
    names: oneOf('process_view process_exception process_template_response'),
    doubt: 'unused',
  },
  {
    caller: 'Django',
    level: 'member',
    names: oneOf(
      'authenticate get_user has_perm to_python to_url db_for_read db_for_write allow_relation allow_migrate',
    ),
    when: (_, owner) => isNamedOrBasedOn(owner, /(Backend|Converter|Router)\b/),
  },
];

const BY_FILE: HookRule[] = [
  { caller: 'Django', level: 'top', names: oneOf('Command'), inFile: pathMatches(/\/management\/commands\//) },
  { caller: 'Django', level: 'top', names: oneOf('Migration'), inFile: pathMatches(/\/migrations\//) },
  { caller: 'Django', level: 'top', names: oneOf('register'), inFile: pathMatches(/\/templatetags\//) },
  {
    caller: 'Django',
    level: 'top',
    names: oneOf('urlpatterns app_name handler400 handler403 handler404 handler500'),
    inFile: pathMatches(/\/urls\.py$/),
  },
  {
    caller: 'Django, and code that reads its settings,',
    level: 'top',
    names: /^[A-Z][A-Z\d_]+$/,
    inFile: pathMatches(/\/settings(\.py$|\/)/),
    doubt: 'possible',
  },
];

export const DJANGO: Framework = {
  name: 'Django',
  platform: 'python',
  wiring: DJANGO_WIRING,
  loads: {
    paths:
      /(^|\/)(manage|settings|urls|apps|admin|models|signals|context_processors)\.py$|(^|\/)(migrations|management\/commands|templatetags|settings)\//,
  },
  hooks: [...BY_BASE, ...BY_NAME, ...BY_FILE],
  namedAfter: [
    { caller: 'A database table', level: 'top', names: ANY_NAME, when: (type) => listsBase(type, 'models.Model') },
    {
      caller: 'A database table',
      level: 'top',
      names: ANY_NAME,
      base: /^django\.(db\.models\.Model|contrib\.auth\.models)/,
    },
  ],
  knownBases: /^django\.test\.\w*TestCase$|^django\.db\.models\.Model$/,
  isHook: ({ name }) => /^(Meta|Media|process_(request|response|view|exception|template_response))$/.test(name),
  models: [
    {
      base: /^django\.(contrib\.gis\.)?db\.models\.Model$/,
      members: new RegExp(`^(${MODEL_MEMBERS.join('|')})$`),
      fields: { areRequired: false, otherKeywords: 'property' },
    },
  ],
  modelApi: DJANGO_MODELS,
  addsMember: /\b(related_name|to_attr)\s*=\s*(\w+\()?["']NAME|\bannotate\([^]{0,400}?NAME\s*=/,
  strings: {
    findsFunction: /reverse|redirect/,
    takesFields:
      /(?:order_by|values(?:_list)?|only|defer|distinct|\w+_related|latest|earliest|F|Count|Sum|Avg|Max|Min)\(|update_fields=/,
    reflection: /^(get_model|ForeignKey|OneToOneField|ManyToManyField)$/,
    registersHelpers: /\bregister\.(filter|\w*tag)\(/,
    bareModuleNames: [
      { file: /(^|\/)templatetags\/\w+\.py$/, before: /\{% *load [\w ]*$/ },
      { file: /(^|\/)management\/commands\/\w+\.py$/, before: /(manage\.py|django-admin) $|call_command\(\s*["']$/ },
      { file: /(^|\/)__init__\.py$/, before: /_APPS \+?= [[(][^\])]*["']$/ },
    ],
    collections: /^(GET|POST|META|FILES|COOKIES|cleaned_data)$/,
  },
  security: {
    hint: /\bdjango\b/,
    sources: [
      ...djangoRequestSources('{django.http{,.request}.HttpRequest,django.core.handlers.wsgi.WSGIRequest}()'),
      // A view's parameter seldom has a type, so it is recognised by its name.
      { match: `{?request,?req,django**.request}.${REQUEST_MEMBERS}`, confidence: 0.9 },
      { match: '{?request,django**.request}.get_full_path', confidence: 0.9, isOwnAddress: true },
      { match: '{django,rest_framework}**{View,ViewSet,Mixin}{,()}.kwargs' },
    ],
    handlers: [
      { on: 'route', match: 'Django Django_REST_framework', exceptNames: /^(request|req)$/, isPathOnly: true },
      { on: 'route', match: 'Django Django_REST_framework', onlyNames: /^(request|req|_)$/, fills: REQUEST_PARTS },
      // A view may be served in a way that the route table does not show.
      { on: 'first parameter', match: '?request', within: /^from django\.(http|shortcuts)\b/m, confidence: 0.75 },
    ],
    sinks: [
      {
        kind: 'sql',
        match: 'django.db.**.{execute,executemany,executescript,fetch,fetchrow,fetchval}',
        takes: '0 query sql operation',
      },
      {
        kind: 'sql',
        match: 'django.db.models{,.expressions}.RawSQL **.objects.raw django.db.**.raw',
        takes: '0 sql raw_query',
      },
      { kind: 'xss', match: '?**.get_context_data', isResult: true, takes: 'result', template: {} },
      { kind: 'xss', match: '**.render_to_response', takes: '0 context', template: {} },
      { kind: 'sql', match: '**.extra', takes: 'select.* where tables order_by' },
      { kind: 'sql', match: 'django.db.models{,.expressions}.Func', takes: 'function template' },
      { kind: 'path', match: 'django.views.static.serve', takes: '2 document_root' },
      {
        kind: 'xss',
        match: 'django.http{,.response}.HttpResponse{,BadRequest,NotFound,Forbidden,ServerError}',
        takes: '0 response content',
        unless: /^(mimetype|content_type|1)=(?!text\/html)/m,
        confidence: 0.9,
      },
      { kind: 'xss', match: 'django.utils.{safestring,html}.{mark_safe,SafeString,format_html}', takes: '0 s' },
      {
        kind: 'redirect',
        match: 'django.shortcuts.redirect django.http{,.response}.HttpResponse{,Permanent}Redirect',
        takes: '0 redirect_to to',
      },
      {
        kind: 'template',
        match: 'django.template{,.base}.Template django.template.**.from_string ?.from_string',
        takes: '0 template_string',
      },
    ],
    sanitisers: [
      {
        match: 'django.utils.html.{escape,format_html,format_html_join,conditional_escape,json_script}',
        clears: ['xss'],
      },
      { match: 'django.utils.text.slugify' },
      { match: 'django.utils.{_os.safe_join,text.get_valid_filename}', clears: ['path'] },
      {
        match: '{django.{urls,shortcuts},rest_framework.reverse}.reverse{,_lazy} **.get_absolute_url',
        givesRoute: true,
      },
      {
        match: 'django.utils.http.urlencode **.{GET,POST}{,.copy()}.urlencode',
        clears: ['xss', 'redirect', 'request'],
      },
    ],
  },
};

/** The untrusted members of Django's request, or of a request that wraps it, given its API path. */
export function djangoRequestSources(request: string): SourceRule[] {
  return [
    { match: `${request}.{data,json}`, isStructured: true },
    { match: `${request}.{${REQUEST_MEMBERS},body,headers}` },
    { match: `${request}.${OWN_ADDRESS}`, isOwnAddress: true },
  ];
}

function isNamedOrBasedOn(type: SymbolFact | undefined, pattern: RegExp): boolean {
  return type !== undefined && [type.name, ...(type.classArguments ?? [])].some((each) => pattern.test(each));
}
