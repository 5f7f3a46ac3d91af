// Grows a picture outwards from its subject, through the boxes that are open, with few enough beside each to be read.
import type { Direction } from '../model';
import { firstOf } from './boxes';
import type { Arrow, Box, Framing, Picture } from './picture';
import type { Tie } from './ties';

/** About what fits the height of an editor. */
const ROOM = { besideSubject: 10, besideOthers: 5 };

export interface Neighbour extends Tie {
  id: string;
  /** A hub has thousands of neighbours, of which few are drawn. */
  box: () => Box;
}

export interface Web {
  subject: Box;
  directions: Direction[];
  /** Those that pass the filters, the most telling first. */
  neighboursOf(box: Box, direction: Direction): Neighbour[];
  /** Boxes begin open, the nearest first, for as long as that makes no more than this many. */
  mostAtFirst: number;
}

/** A box unfolds the way by which it was reached: a caller to its callers, a callee to its callees. */
export function unfold(web: Web, framing: Framing): Pick<Picture, 'boxes' | 'arrows'> {
  const subject: Box = { ...web.subject, isSubject: true };
  const boxes = new Map([[subject.id, subject]]);
  const arrows = new Map<string, Arrow>();
  const queue = web.directions.map((direction) => ({ box: subject, direction }));
  let spare = web.mostAtFirst;

  function draw(near: Box, direction: Direction, farId: string, { type, isPossible, count, site }: Tie): void {
    const [source, target] = direction === 'outgoing' ? [near.id, farId] : [farId, near.id];
    const key = `${source}\0${target}`;
    if (!arrows.has(key)) arrows.set(key, { source, target, type, isPossible, count, site });
  }

  for (const { box, direction } of queue) {
    const neighbours = web.neighboursOf(box, direction);
    const room = box === subject ? ROOM.besideSubject : ROOM.besideOthers;
    const size = Math.min(neighbours.length, room + 1);
    const beginsOpen = box === subject || size <= spare;
    if (beginsOpen) spare -= size;
    const isOpen = beginsOpen !== framing.toggled.includes(box.id);
    if (box !== subject && size > 0) box.fold = { isOpen, count: neighbours.length, direction };
    if (!isOpen) continue;

    const unseen = neighbours.filter(({ id }) => !boxes.has(id));
    const { shown, more } = firstOf(unseen, `${direction}/${box.id}`, room, framing);
    for (const next of shown.map((each) => each.box())) {
      boxes.set(next.id, next);
      queue.push({ box: next, direction });
    }
    for (const each of neighbours) if (boxes.has(each.id)) draw(box, direction, each.id, each);
    if (!more) continue;
    boxes.set(more.id, more);
    draw(box, direction, more.id, { isPossible: false, count: 1 });
  }
  return { boxes: [...boxes.values()], arrows: [...arrows.values()] };
}
