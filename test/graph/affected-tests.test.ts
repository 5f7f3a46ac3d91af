import assert from 'node:assert/strict';
import { testsOf } from '../support/affected-tests';

const SITE = `
  //- settings.py
  ROOT_URLCONF = "urls"
  //- forms.py
  from django import forms
  class Address(forms.Form):
      def clean_city(self): ...
  //- urls.py
  from django.shortcuts import redirect
  from django.urls import path
  from forms import Address
  def order(request): return Address(request.POST)
  def home(request): return redirect("order")
  urlpatterns = [path("order/", order, name="order"), path("", home)]
  //- tests/test_order.py
  def test_it(client): client.post("/order/")
  //- tests/test_home.py
  def test_it(client): client.get("/")
`;

describe('the tests of a change', () => {
  it('include those that are many files away', async () => {
    const chain = Array.from(
      { length: 8 },
      (_, i) => `//- m${i + 1}.py\nfrom m${i} import f${i}\ndef f${i + 1}(): f${i}()\n`,
    );
    const tests =
      '//- test_far.py\nfrom m8 import f8\ndef test_it(): f8()\n//- test_near.py\nfrom m0 import f0\ndef test_it(): f0()\n';
    assert.deepEqual(await testsOf('f0', `//- m0.py\ndef f0(): ...\n${chain.join('')}${tests}`), [
      'test_near.py',
      'test_far.py',
    ]);
  });

  it('are reached through a request, but not through a link or the table of routes', async () => {
    assert.deepEqual(await testsOf('order', SITE), ['tests/test_order.py']);
  });

  it('are reached through a method that a library calls', async () => {
    assert.deepEqual(await testsOf('Address.clean_city', SITE), ['tests/test_order.py?']);
  });

  it('end with those whose requests could not be read', async () => {
    const unread = `
  //- tests/test_any.py
  import pages
  def test_it(client): client.get(pages.pick())
  //- tests/test_table.py
  from urls import urlpatterns
  def test_it(): assert urlpatterns
    `;
    assert.deepEqual(await testsOf('order', SITE + unread), [
      'tests/test_order.py',
      'tests/test_any.py?',
      'tests/test_table.py?',
    ]);
  });

  it("are reached through a base class's set-up, and through a fixture that is used automatically", async () => {
    const files = `
      //- seed.py
      def fill(): ...
      def wipe(): ...
      //- tests/base.py
      import unittest, seed
      class Base(unittest.TestCase):
          def setUp(self): seed.fill()
      //- tests/test_derived.py
      from tests.base import Base
      class T(Base):
          def test_it(self): ...
      //- tests/db/conftest.py
      import pytest, seed
      @pytest.fixture(autouse=True)
      def clean(): seed.wipe()
      @pytest.fixture
      def unused(): seed.fill()
      //- tests/db/test_rows.py
      def test_it(): ...
    `;
    assert.deepEqual(await testsOf('fill', files), ['tests/test_derived.py?']);
    assert.deepEqual(await testsOf('wipe', files), ['tests/db/test_rows.py']);
  });

  it('begin with the test that is named after the override on the way', async () => {
    const test = (name: string) => `//- test_${name}.py\nfrom senders import send\ndef test_it(): send(make())\n`;
    const files = `//- text.py\ndef shorten(): ...\n//- senders.py
from text import shorten
class Sender:
    def deliver(self): ...
class Mail(Sender):
    def deliver(self): ...
class Sms(Sender):
    def deliver(self): shorten()
def send(sender: Sender): sender.deliver()
${test('mail')}${test('sms')}`;
    assert.deepEqual(await testsOf('shorten', files), ['test_sms.py?', 'test_mail.py?']);
  });
});
