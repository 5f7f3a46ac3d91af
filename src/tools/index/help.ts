// help: short guides for an agent.
import * as z from 'zod';
import { TOPICS } from '../guidance';
import { defineTool } from '../tool';

export const help = defineTool({
  name: 'help',
  description: 'How to use these tools and read their answers.',
  set: 'core',
  waits: 'none',
  input: { topic: z.enum(Object.keys(TOPICS) as (keyof typeof TOPICS)[]).default('overview') },
  run: ({ topic }, { tools }) => ({
    topic,
    text: TOPICS[topic].text,
    recommended_tools: TOPICS[topic].tools.filter((name) => tools.some((tool) => tool.name === name)),
  }),
});
