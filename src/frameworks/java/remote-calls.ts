// The requests that reach a Java program without a route, through GraphQL, a socket or AWS Lambda, and the constraints
// of Bean Validation.
//
// https://netflix.github.io/dgs/datafetching
// https://docs.spring.io/spring-graphql/reference/controllers.html
// https://jakarta.ee/specifications/bean-validation/3.0
import type { Framework } from '../framework';

export const JAVA_REMOTE_CALLS: Framework = {
  name: 'GraphQL, sockets and hosted functions in Java',
  platform: 'java',
  security: {
    hint: /graphql|APIGateway|MessageMapping|@OnMessage/i,
    sources: [
      { match: '**.{,Dgs}DataFetchingEnvironment().getArgument*' },
      { match: '**.APIGateway*Event().get{Body,Headers,PathParameters,*QueryString*}' },
    ],
    handlers: [
      { on: 'parameter', match: '**.InputArgument org.springframework.graphql**.Argument' },
      { on: 'function', match: '**.{Dgs{Query,Mutation,Data},MessageMapping,OnMessage}', except: /^(?!String\b)/ },
    ],
    declarations: [
      { admits: 'harmless', declared: /\benum\s+\w+|@Digits\b/ },
      {
        admits: 'harmless',
        declared:
          /(?<![,\w]|, )(?:int|long|short|float|double|boolean|Integer|Long|Short|Float|Double|Boolean|UUID|Big(?:Decimal|Integer)|Local(?:Date|Time)\w*|Instant)(?:>|\[\])?\s+\w+\s*(?:[;=]|$)/,
      },
      { admits: 'whole pattern', declared: /@Pattern\((?:[^")]|"[^"]*")*?regexp\s*=\s*"((?:[^"\\\n]|\\.)*)"/ },
    ],
  },
};
