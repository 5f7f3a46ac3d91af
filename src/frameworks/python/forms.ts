// Forms, serialisers and models that check a request's data: where they keep it, and what their fields let through.
//
// https://docs.djangoproject.com/en/stable/ref/forms/fields
// https://www.django-rest-framework.org/api-guide/fields
// https://wtforms.readthedocs.io/en/stable/fields
// https://docs.pydantic.dev/latest/concepts/fields
import type { Framework } from '../framework';

const HARMLESS_FIELD =
  /=\s*(?:\w+\.)*(?:(?:Integer|Float|Decimal|(?:Null)?Boolean|Date|DateTime(?:Local)?|Time|Duration|UUID|Slug|(?:Typed|Model)?(?:Multiple)?Choice|(?:Generic)?IPAddress|\w*Related|Select(?:Multiple)?|Radio|Submit)Field|Int(?:eger)?|Float|Bool(?:ean)?|UUID|Date(?:Time)?)\((?![^]*validate_choice\s*=\s*False)/;
const HARMLESS_TYPE =
  /^(?:type )?\w+\s*[:=]\s*(?:(?:\w+\.)?(?:Optional|Annotated|[lL]ist|[sS]et)\[\s*)*(?:\w+\.)?(?:int|float|bool|UUID\d?|Decimal|date|datetime|time|timedelta|Literal|con(?:int|float)|(?:Strict|Positive|NonNegative)(?:Int|Float)|IPv\w+Address)\b(?![^=\n]*\bstr\b)/;
const STRING = String.raw`r?(?:"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)')`;

export const PYTHON_FORMS: Framework = {
  name: 'Forms and serialisers',
  platform: 'python',
  security: {
    hint: /\b(?:cleaned|validated)_data\b|form\.\w{1,80}\.data\b|\bwtforms\b/,
    sources: [
      {
        match: '{django,rest_framework}**.{cleaned_data,validated_data} wtforms**Field().{data,raw_data}',
        isValidated: true,
      },
      { match: '{flask_wtf,wtforms}**{Form().data,Field().data}', isValidated: true },
      // A view class hands its form to a method without a type.
      { match: '**.{cleaned_data,validated_data} **form.*.data', isValidated: true, confidence: 0.85 },
    ],
    declarations: [
      { admits: 'harmless', declared: HARMLESS_FIELD },
      { admits: 'harmless', declared: HARMLESS_TYPE },
      { admits: 'harmless', declared: /\bclass \w+\([^)]*(?:Enum|Choices)\)|\b(?:AnyOf|OneOf)\(|\bvalidate_slug\b/ },
      {
        admits: 'pattern',
        declared: new RegExp(
          String.raw`\b(?:(?:pattern|regex)\s*=|(?:Regexp|RegexField|RegexValidator)\()\s*${STRING}`,
        ),
      },
    ],
  },
};
