// The types of all that the server sends. Each names the Rust file that defines it.

/**
 * `net/web/lines.rs`
 * @typedef {{spans: [style: string, text: string][], indent: number}} Prose
 * @typedef {{rows: Prose[], spoken: string}} Picture
 * @typedef {{style: string, headings: string[], rows: string[][]}} Table
 * @typedef {Prose | Picture | {table: Table}} Line
 */

/**
 * `game/stage.rs`
 * @typedef {"nothing" | "sword" | "stones" | "monster" | "boss" | "up" | "down" | "prize" | "home" | "camp" | "dragon" | "hero" | "rider"} Sprite
 * @typedef {{sprite: Sprite, name: string}} Thing
 * @typedef {{thing: Thing | null, note: string, command: string | null}} Tile
 * @typedef {{sprite: Sprite, row: number, column: number, number: number, name: string, note: string}} Piece
 *
 * @typedef {object} Stage
 * @property {Tile[][]} rows
 * @property {boolean} is_road
 * @property {Piece[]} pieces
 * @property {(Thing | null)[]} carried
 * @property {number[]} dice
 * @property {string[]} facts
 * @property {Record<string, string | undefined>} arrows
 */

/**
 * `class/standings.rs`
 * @typedef {{label: string, step: number, steps: number, level: number, levels: number}} Progress
 * @typedef {{name: string, place: number | null, attempts: number, moves: number, progress: Progress | null, fallen: boolean}} Racer
 */

/**
 * `session/buttons.rs` and `session/view.rs`
 * @typedef {object} Button
 * @property {string} command
 * @property {string} label
 * @property {string} help
 * @property {boolean} primary
 * @property {boolean} in_menu
 * @property {boolean} urged
 * @property {boolean} enabled
 * @property {string | null} asks
 * @property {string | null} warns
 *
 * @typedef {{count: number, racers: Racer[]}} Field
 * @typedef {{title: string, stage: Stage, spoken: string, moves: number, race: Field | null}} GameView
 *
 * @typedef {object} View
 * @property {string} prompt
 * @property {string} name
 * @property {string | null} code
 * @property {boolean} color
 * @property {boolean} reader
 * @property {Button[]} buttons
 * @property {GameView | null} scene
 * @property {string | null} announcement
 * @property {boolean} paused
 * @property {boolean} can_talk
 * @property {boolean | null} hand
 * @property {boolean} pasting
 */

/**
 * `net/web/socket.rs`
 * @typedef {"quit" | "idle" | "crowded" | "replaced" | "recoded" | "kicked" | "merged" | "dismissed" | "shutdown"} Closing
 * @typedef {View & {text: string, lines: Line[], closing?: Closing}} Words
 * @typedef {Reply<unknown> | Words & {type: "notice"} | View & {type: "view"}} Frame
 */

/**
 * @template State
 * @typedef {Words & {type: "reply", ok: boolean, state: State}} Reply
 */

/**
 * `session/requests.rs` and `dungeon/report.rs`
 * @typedef {{is_error: boolean, line: number | null, message: string}} Problem
 * @typedef {{headline: string, is_winnable: boolean, stage: Stage | null, spoken: string | null, notes: string[], problems: Problem[]}} Findings
 *
 * @typedef {object} Requests
 * @property {[{code: string}, {unknown_code?: boolean, elsewhere?: boolean}]} return
 * @property {[Record<string, never>, unknown]} register
 * @property {[{source: string}, Partial<Findings>]} check
 * @property {[{source: string}, Partial<Findings>]} submit
 */

/**
 * `session/screens/host/`
 * @typedef {object} Player
 * @property {number} id
 * @property {string} alias The generated name.
 * @property {string} name
 * @property {string} real_name
 * @property {string} game
 * @property {string} standing
 * @property {Progress | null} progress
 * @property {number | null} party
 * @property {number} wins
 * @property {number} played
 * @property {boolean} connected
 * @property {number | null} idle_minutes
 * @property {number | null} hand_seconds
 * @property {string | null} trouble
 * @property {string | null} dungeon_error
 * @property {boolean} slowed
 * @property {boolean} listed
 * @property {boolean} absent
 * @property {number[]} namesakes
 * @property {boolean} muted
 * @property {boolean} kicked
 *
 * @typedef {{id: number, author: string, par: number | null, own_words: string[], warnings: string[], waiting: boolean, standing: string, edition: number[] | null}} Submission
 * @typedef {{id: number, name: string | null, started: string, size: string, open: boolean, erasing: boolean}} ClassSummary
 *
 * @typedef {object} Room
 * @property {number} class
 * @property {string | null} join_code
 * @property {string | null} class_name
 * @property {[id: number, name: string | null][]} open_classes
 * @property {boolean} list_only
 * @property {string} board
 * @property {string[]} alerts
 * @property {string | null} announcement
 * @property {boolean} join_view
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {boolean} chat
 * @property {string | null} race
 * @property {number | null} race_id
 * @property {number} present
 * @property {Player[]} players
 * @property {Player[]} kicked
 * @property {string[]} courses
 * @property {string[]} party_games
 * @property {[file: string, why: string][]} skipped
 * @property {Submission[]} submissions
 *
 * @typedef {object} Reports The state in the reply to each order that has one.
 * @property {Room} roster
 * @property {unknown} standings
 * @property {{code: string}} recode
 * @property {{submissions: {summary: Submission, stage: Stage}[]}} dungeons
 * @property {{classes: ClassSummary[]}} classes
 * @property {{edition: number[] | null, stages: [latest: Stage, approved: Stage | null]}} review
 */

/**
 * `net/web/papers.rs`
 * @typedef {{added: number, lines: Line[]}} Intake
 * @typedef {{real_name: string, name: string, code: string | null, qr: string[] | null}} Slip
 * @typedef {{class: number, class_name: string | null, link: string, slips: Slip[]}} Slips
 */

/**
 * `class/projector.rs`
 * @typedef {Field & {id: number, title: string, live: boolean}} Race
 * @typedef {{name: string, progress: Progress | null, outcome: "won" | "lost" | null}} Member
 * @typedef {{id: number, title: string, is_waiting: boolean, members: Member[]}} Party
 *
 * @typedef {object} Board
 * @property {string} own_path
 * @property {string} web
 * @property {string} telnet
 * @property {string | null} ssh
 * @property {string | null} class_name
 * @property {boolean} list_only
 * @property {string | null} join_code
 * @property {string | null} announcement
 * @property {boolean} joining
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {number} present
 * @property {string[]} names
 * @property {Race | null} race
 * @property {Party[]} parties
 * @property {number} party_count
 * @property {[name: string, points: number][]} points
 * @property {{wins: number, played: number}} riders
 * @property {number} exact_percent
 */

export {};
