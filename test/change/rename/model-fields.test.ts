import { check } from '../../support/rename';

describe("the rename of a model's field", () => {
  it('edits its keywords, and lists those whose model is unknown and the names that are made from it', () =>
    check(
      'models.py::field::Shelf.status',
      `
      //- models.py
      from django.db import models
      class Shelf(models.Model):
          «status» = models.TextField(choices=[])
      class Book(models.Model):
          shelf = models.ForeignKey(Shelf)
          status = models.TextField(choices=[])
      //- views.py
      from django.db.models import Q
      from models import Book, Shelf
      def show(rows):
          Shelf(«status»=1).get_status_display()  # @gap
          Book.objects.filter(shelf__«status»__in=[], status=1).get().get_status_display()
          Shelf.objects.filter(Q(status__in=[]))  # @left
          rows.filter(shelf__status=1)  # @left
          rows[0].get_status_display()  # @gap
          dict(status=1)
      //- templates/shelf.html
      {{ shelf.get_status_display }} @gap
    `,
    ));

  it('reports the queries whose names are made from it', () =>
    check(
      'Owner.java::field::Owner.city',
      `
      //- Owner.java
      class Owner { String «city»; String name; }
      //- Owners.java
      import org.springframework.data.repository.Repository;
      interface Owners extends Repository<Owner, Long> {
        Owner findByNameAndCity(String name, String town); // @gap
        Owner findByName(String name);
      }
    `,
    ));

  it('leaves the name by which a relation leads back, and reports the name of its key', () =>
    check(
      'models.py::field::Book.shelf',
      `
      //- models.py
      from django.db import models
      class Shelf(models.Model): ...
      class Book(models.Model):
          «shelf» = models.ForeignKey(Shelf)
      Shelf().book_set.filter(«shelf»__pk=1)
      Book(shelf_id=1)  # @gap
    `,
    ));
});
