// generate_documentation: the memory as a Markdown page.
import { entitiesInFolder, inOrderOfTrust } from '../../knowledge/memory/query';
import { diagramParameter } from '../../knowledge/pages/diagram';
import { recordPage, memoryPage } from '../../knowledge/pages/documentation';
import { maxAnswerBytes } from '../budget';
import { idParameter } from '../knowledge/query-memory';
import { memoryOf } from '../knowledge/reading';
import { defineTool } from '../tool';

/** The room that is kept for the envelope, and for the notice of what is left out. */
const RESERVED_BYTES = 1000;

export const generateDocumentation = defineTool({
  name: 'generate_documentation',
  description: 'One record, or the whole memory, as a Markdown page with a diagram. It writes no file.',
  set: 'all',
  waits: 'query',
  input: { id: idParameter.optional(), diagram: diagramParameter },
  run({ id, diagram }, context): { content: string; message?: string } {
    const { engine, folder } = context;
    const { contents, show } = memoryOf(context);
    if (id !== undefined)
      return { content: recordPage(show(contents.required(id).entity), contents.entities.map(show), diagram) };

    const records = entitiesInFolder(inOrderOfTrust(contents.entities), folder, engine.knowledge.anchors).map(show);
    const content = memoryPage(engine.projectName, records, diagram);
    if (records.length === 0) return { content, message: 'The memory is empty. The workflow wave-analysis fills it.' };
    const room = maxAnswerBytes(context) - RESERVED_BYTES;
    if (sizeOf(content) <= room) return { content };

    // The page is cut between sections, and the first is always kept. Each `###` heading is one record.
    const sections = content.split(/(?=^###? )/m);
    let size = 0;
    const shown = sections.filter((section, at) => (size += sizeOf(section)) <= room || at === 0).join('');
    context.noteCut({ field: 'content', shown: shown.match(/^### /gm)?.length ?? 0, total: records.length });
    return {
      content: shown,
      message: "The page is cut short. Give a record's id, or run plumbline workflow docs for all of it.",
    };
  },
});

function sizeOf(text: string): number {
  return Buffer.byteLength(JSON.stringify(text));
}
