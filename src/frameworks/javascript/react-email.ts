// React Email, whose command renders each template in the folder `emails`.
//
// https://react.email/docs/cli
import { type Framework } from '../framework';

export const REACT_EMAIL: Framework = {
  name: 'React Email',
  platform: 'javascript',
  loads: { enablers: ['react-email'], paths: /^emails\// },
};
