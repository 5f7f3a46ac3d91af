// How programmers shorten and vary their words.

/** Each short form, or other spelling, is indexed and searched as the word before the colon. */
export const SPELLINGS = `
  absolute:abs address:addr allocate:alloc alphabet:alpha application:app,apps argument:arg,args array:arr
  ascending:asc asynchronous:async,asynchronously attribute:attr,attrs average:avg boolean:bool buffer:buf button:btn
  calculate:calc callback:cb certificate:cert,certs character:char,chars,chr,ch child:children column:col,cols
  command:cmd compare:cmp,comparison concatenate:concat condition:cond configuration:config,configs,cfg,conf
  connection:conn context:ctx convert:conversion coordinate:coord,coords count:cnt current:cur,curr database:db
  decimal:deci delete:del dependency:dep,deps destination:dest,dst dictionary:dict,dicts,dic difference:diff
  directory:dir,dirs divide:div,division document:doc,docs duplicate:dup,dups,dupe element:elem,ele,elems,elt,el
  environment:env error:err,errs evaluate:eval event:evt exception:exc execute:exec expression:expr
  extension:ext fibonacci:fib format:fmt frequency:freq function:func,fn,funcs header:hdr hexadecimal:hex image:img
  implementation:impl index:idx,indices information:info initialize:init,initialise integer:int,ints iterate:iter
  length:len library:lib list:lst matrix:mat,matrices maximum:max message:msg,msgs middle:mid minimum:min
  multiply:mul,mult,multiplication negative:neg normalize:normalise number:num,nums,nbr object:obj option:opt,opts
  package:pkg parameter:param,params parenthesis:paren,parens,parentheses password:pwd,passwd pointer:ptr power:pow
  previous:prev property:prop,props protocol:proto rectangle:rect recursive:recurse reference:ref,refs regex:regexp
  register:registration repository:repo request:req resolve:resolution response:resp sequence:seq separator:sep
  serialize:serialise source:src specification:spec statement:stmt statistics:stats string:str,strs substring:substr
  synchronous:sync temporary:tmp,temp text:txt transaction:txn tuple:tup,tups,tpl,tupl unique:uniq utility:util,utils
  value:val,vals variable:var,vars vector:vec vertex:vertices websocket:ws build:built send:sent write:written,wrote
  find:found throw:thrown choose:chosen color:colour behavior:behaviour neighbor:neighbour center:centre
  first:1st second:2nd third:3rd`;

/** The words on one line are synonyms. A synonym counts for less than the word itself. */
export const SYNONYMS = `
  maximum largest biggest greatest highest larger longest
  minimum smallest lowest least smaller shortest
  remove delete drop discard erase strip eliminate
  add append insert push
  create make build construct generate new
  find search lookup locate
  get fetch retrieve obtain extract
  check verify validate test ensure
  count number
  sum total
  product multiply
  merge combine join concatenate
  split separate divide partition
  convert transform change
  replace substitute
  swap exchange interchange
  sort order arrange
  reverse invert flip
  unique distinct
  duplicate repeat
  equal same identical
  frequency occurrence
  list array
  dictionary map
  element item
  string text
  letter character alphabet
  length size
  position index
  last rear tail end
  first front head
  start begin launch startup
  stop halt terminate shutdown teardown
  close release dispose cleanup
  save store persist storage
  load read
  send emit dispatch publish
  receive accept
  error exception failure fault
  raise throw
  parse decode deserialize
  serialize encode dump marshal
  configuration setting option
  initialize setup bootstrap
  run execute invoke call
  handler callback listener hook
  directory folder
  authentication auth login credential
  authorization auth permission
  cache memoize
  copy clone
  show display print render
  average mean
  divisor factor
  parameter argument
  field property attribute
  utility helper
  route endpoint
  response res reply
  result res
  wait sleep delay
  cancel abort
  limit throttle
  hash digest checksum
  null none nil
  position pos
  positive pos`;

/** Each verb has the noun for what does it. The stemmer joins only longer ones, such as `compile` and `compiler`. */
export const AGENT_NOUNS = `
  bind:binder build:builder call:caller check:checker clean:cleaner crawl:crawler dump:dumper fetch:fetcher find:finder
  hash:hasher lex:lexer link:linker lint:linter load:loader lock:locker log:logger map:mapper match:matcher merge:merger
  pack:packer parse:parser plan:planner poll:poller print:printer read:reader route:router run:runner scan:scanner
  scrape:scraper send:sender sign:signer sort:sorter split:splitter trace:tracer track:tracker walk:walker
  watch:watcher wrap:wrapper write:writer`;

/** These fill a question without saying much about the code that it asks for. */
export const FILLER = `
  work implement implementation handle logic code function method use given find get calculate compute perform
  specified support happen way internals mechanism system provide apply`;

/** Nearly all code handles these, whether it says so or not. */
export const COMMONPLACE = 'list array number integer string element item value tuple object data type class';

/** lunr drops these as stop words, but in code they carry meaning. */
export const KEPT_STOP_WORDS = 'get all any not least most after off every';

/** A name that has only these says nothing about its code. */
export const VAGUE = `
  function method helper utility temporary data stuff thing foo bar baz misc value variable object process handle`;

/** A query that starts with one of these describes an action. Verbs that are as often nouns are left out. */
export const VERBS = `
  add append apply build calculate call check clear close compare compute configure construct convert copy count create
  decide decode delete deserialize detect determine disable emit enable encode ensure evaluate execute extract fetch find
  generate get initialize insert load make merge normalize open parse perform prepare print raise read register remove
  render replace reset resolve retrieve return reverse run save send serialize set sort split start stop throw update
  validate verify wait wrap write yield`;
