// Django REST framework: its view sets, serialisers and permissions.
//
// https://www.django-rest-framework.org/api-guide/serializers
// See also "Generic views", "ViewSets", "Permissions" and "Requests" in the same guide.
import { baseRule } from '../../languages/hooks';
import { type Framework } from '../framework';
import { djangoRequestSources } from './django/django';
import { viewRule } from './views';
import { REST_FRAMEWORK_WIRING } from './django/rest-routers';

export const DJANGO_REST_FRAMEWORK: Framework = {
  name: 'Django REST framework',
  platform: 'python',
  wiring: REST_FRAMEWORK_WIRING,
  hooks: [
    viewRule(/rest_framework/),
    baseRule(
      'Django REST framework',
      /^rest_framework\./,
      `validate validate_* create update save to_representation to_internal_value has_permission has_object_permission
      authenticate authenticate_header allow_request render parse get_paginated_response Meta`,
    ),
    // A `SerializerMethodField` called `total` is read by calling `get_total`.
    baseRule('Django REST framework', /^rest_framework\.[\w.]*Serializer$/, 'get_*'),
  ],
  strings: { collections: /^query_params$/ },
  security: { sources: djangoRequestSources('rest_framework{.request.Request(),**.request}') },
};
