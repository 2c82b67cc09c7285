-- A tournament as format 1 stores it. Every later version must read it, so it is never written again.
PRAGMA application_id = 1148010866;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
    number INTEGER PRIMARY KEY, deal INTEGER NOT NULL, seed INTEGER NOT NULL, version TEXT NOT NULL,
    record TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,1,4529378452004437,'0.1.0','format: 1
game: damask
players: 2
seasons: 2
passes: 1

moves:
*: fashion P, fashion K, fashion concave, fashion fleur, cube P, cube D, cube K, cube K, cube K
*: cube Y, cube P, cube R, cube Y, cube L, cube K, cube D, cube R, cube L, cube P, cube P, cube L
*: cube K, cube L, cube P, cube L, cube D, cube P, cube R, cube Y, cube Y, damask YR-square
*: damask YD-fleur, damask PD-shield, damask PD-square, damask DY-concave, damask RY-concave
2: draw YR-square
1: draw PD-square
*: damask RL-shield, damask PD-concave
1: draw DY-concave
*: damask DP-fleur
1: end
2: take 6 ccw, place Y YR-square, end
1: take 2 ccw, place P PD-square, place D DY-concave, place Y DY-concave, place Y DY-concave, end
2: take 6 cw, place R YR-square, end
*: cube R, cube D, cube K, cube L, cube R, cube D, cube D, cube K, cube P, cube Y, cube R, cube P
*: cube K
1: take 19 cw, place D DY-concave, place D DY-concave, mount DY-concave, end
2: take 22 cw, end
1: draw PD-concave
*: damask LK-shield
1: steal P from 2
*: favour square
1: place P PD-concave, place P PD-concave, place P PD-concave, end
2: take 17 cw, refresh 2 pay square
*: damask DP-shield, damask PK-concave, damask DY-shield
2: place R YR-square, end
1: draw YD-fleur
*: damask DL-shield
1: steal P from 2
*: favour shield
1: place P PD-square, place P PD-square, end
2: draw RL-shield
*: damask KY-concave
2: refresh 2 pay shield
*: damask KL-shield, damask LK-square, damask YD-shield
2: place Y YR-square, place L RL-shield, end
1: take 2 cw, steal D from 2
*: favour D
1: place D PD-concave, place Y YD-fleur, end
*: cube Y, cube Y, cube P, cube K, cube D, cube Y, cube K, cube Y, cube R, cube D, cube D, cube Y
*: cube D, cube R
');
INSERT INTO "games" VALUES(2,1,4529378452004437,'0.1.0','format: 1
game: damask
players: 2
seasons: 2
passes: 1

moves:
*: fashion P, fashion K, fashion concave, fashion fleur, cube P, cube D, cube K, cube K, cube K
*: cube Y, cube P, cube R, cube Y, cube L, cube K, cube D, cube R, cube L, cube P, cube P, cube L
*: cube K, cube L, cube P, cube L, cube D, cube P, cube R, cube Y, cube Y, damask YR-square
*: damask YD-fleur, damask PD-shield, damask PD-square, damask DY-concave, damask RY-concave
2: draw PD-shield
1: draw YD-fleur
*: damask RL-shield, damask PD-concave
1: take 5 cw, place Y YD-fleur, place Y YD-fleur, end
2: draw PD-concave
*: damask DP-fleur
2: steal P from 1
*: favour square
2: place P PD-shield, end
1: take 20 ccw, place D YD-fleur, end
2: draw PD-square
*: damask LK-shield
2: steal P from 1
*: favour shield
2: place P PD-concave, place P PD-square, end
1: take 2 ccw, place Y YD-fleur, end
*: cube R, cube D, cube K, cube L, cube R, cube D, cube D, cube K, cube P, cube Y, cube R, cube P
*: cube K, cube Y, cube Y, cube P, cube K
1: relief shield square
2: take 8 cw, steal D from 1
*: favour D
2: place P PD-shield, place P PD-square, place D PD-square, end
1: take 18 ccw, mount YD-fleur with D
*: favour P
1: refresh 1 pay P
*: damask DP-shield, damask PK-concave, damask DY-shield
1: end
2: take 9 cw, place P PD-square, place D PD-square, mount PD-square, end
*: cube D, cube Y, cube K, cube Y, cube R, cube D, cube D, cube Y, cube D, cube R, cube D, cube Y
*: cube R, cube R
');
INSERT INTO "games" VALUES(3,2,7327253130389855,'0.1.0','format: 1
game: damask
players: 2
seasons: 2
passes: 1

moves:
*: fashion Y, fashion P, fashion shield, fashion fleur, cube L, cube R, cube P, cube P, cube P
*: cube K, cube R, cube Y, cube L, cube R, cube K, cube R, cube L, cube Y, cube Y, cube Y, cube R
*: cube R, cube D, cube L, cube R, cube K, cube P, cube Y, cube Y, cube L, damask KP-square
*: damask YK-shield, damask RP-concave, damask PD-fleur, damask PD-concave, damask KL-fleur
2: draw YK-shield
1: draw KP-square
*: damask YR-shield, damask RP-square
1: take 6 ccw, place K KP-square, place P KP-square, place P KP-square, end
2: draw YR-shield
*: damask YR-square
2: end
1: draw RP-concave
*: damask LK-shield
1: end
2: take 13 cw, place Y YR-shield, place R YR-shield, place R YR-shield, end
1: take 7 cw, place K KP-square, place R RP-concave, place R RP-concave, end
2: take 8 cw, place Y YR-shield, place Y YR-shield, mount YR-shield
*: favour R, favour shield
2: end
1: take 10 cw, place K KP-square, mount KP-square, place R RP-concave, place P RP-concave, end
*: cube D, cube K, cube K, cube K, cube K, cube Y, cube Y, cube K, cube L, cube P, cube K, cube Y
*: cube L, cube K, cube D, cube Y
2: take 16 ccw, steal Y from 1
*: favour K
2: place Y YK-shield, place Y YK-shield, place Y YK-shield, place K YK-shield, place K YK-shield
2: mount YK-shield pay R, end
1: take 2 cw, place P RP-concave, mount RP-concave
*: favour L
1: end
2: draw YR-square
*: damask DL-concave
2: steal R from 1
*: favour D
2: place R YR-square, place R YR-square, end
1: draw RP-square
*: damask RY-concave
1: end
2: draw LK-shield
*: damask KY-square
2: end
1: draw PD-concave
*: damask RL-square
1: end
2: take 15 cw, place Y YR-square, place L LK-shield, place K LK-shield, place K LK-shield, end
*: cube D, cube P, cube L, cube D, cube L, cube D, cube D, cube R, cube P, cube Y
');
INSERT INTO "games" VALUES(4,2,3527171808363064,'0.1.0','format: 1
game: damask
players: 2
seasons: 2
passes: 1

moves:
*: fashion D, fashion K, fashion square, fashion shield, cube R, cube Y, cube R, cube R, cube P
*: cube P, cube R, cube P, cube Y, cube Y, cube Y, cube K, cube Y, cube P, cube L, cube R, cube R
*: cube D, cube P, cube K, cube P, cube K, cube R, cube L, cube R, cube L, damask PD-concave
*: damask DP-concave, damask RY-fleur, damask KL-fleur, damask KL-square, damask DL-concave
2: draw RY-fleur
1: draw KL-square
*: damask LR-square, damask YD-concave
1: draw DP-concave
*: damask KP-concave
1: end
2: take 1 cw, place R RY-fleur, place R RY-fleur, place Y RY-fleur, end
1: take 15 cw, place K KL-square, place D DP-concave, place P DP-concave, place P DP-concave, end
2: take 6 ccw, place R RY-fleur, place Y RY-fleur, mount RY-fleur, end
1: draw KP-concave
*: damask LR-concave
1: steal P from 2
*: favour D
1: place P KP-concave, place P KP-concave, end
2: draw LR-square
*: damask KY-concave
2: end
1: take 13 cw, place L KL-square, place L KL-square, end
*: cube K, cube Y, cube L, cube P, cube D, cube D, cube L, cube Y, cube R, cube Y, cube D, cube L
*: cube Y, cube P
2: draw KL-fleur
*: damask KL-concave
2: steal R from 1
*: favour R
2: place R LR-square, end
1: take 17 cw, place D DP-concave, place D DP-concave, mount DP-concave, end
2: take 11 cw, place R LR-square, place K KL-fleur, place K KL-fleur, end
1: draw PD-concave
*: damask DP-fleur
1: end
2: draw KY-concave
*: damask RY-square
2: end
1: take 21 cw, place P PD-concave, place P PD-concave, end
2: take 17 cw, place L LR-square, place Y KY-concave, place Y KY-concave, end
1: take 2 ccw, place K KP-concave, place D PD-concave, end
*: cube R, cube K, cube K, cube R, cube P, cube K, cube D, cube K, cube L, cube D, cube P, cube K
*: cube D, cube D, cube D
');
INSERT INTO "games" VALUES(5,3,4880705959606880,'0.1.0','format: 1
game: damask
players: 2
seasons: 2
passes: 1

moves:
*: fashion L, fashion K, fashion concave, fashion square, cube R, cube D, cube D, cube R, cube R
*: cube R, cube K, cube P, cube L, cube L, cube Y, cube Y, cube L, cube D, cube L, cube K, cube D
*: cube D, cube P, cube P, cube L, cube D, cube K, cube K, cube D, cube P, damask LD-square
*: damask PD-concave, damask KP-square, damask DP-concave, damask DY-shield, damask PD-fleur
2: draw LD-square
1: draw PD-concave
*: damask YR-square, damask RY-fleur
1: draw DY-shield
*: damask RY-concave
1: end
2: take 13 cw, place L LD-square, place L LD-square, place D LD-square, end
1: take 14 cw, place D PD-concave, end
2: take 16 cw, place L LD-square, place D LD-square, mount LD-square
*: favour L
2: end
1: take 15 cw, place P PD-concave, place D PD-concave, place D DY-shield, end
2: draw KP-square
*: damask KP-fleur
2: steal P from 1
*: favour shield
2: place K KP-square, place K KP-square, place P KP-square, end
1: take 2 ccw, place P PD-concave, place D DY-shield, end
*: cube P, cube R, cube R, cube Y, cube Y, cube Y, cube R, cube D, cube Y, cube D, cube L, cube L
*: cube L, cube D, cube L, cube L, cube K, cube K
2: take 6 ccw, place K KP-square, place P KP-square, mount KP-square
*: favour square, favour fleur
2: end
1: take 1 cw, place D DY-shield, place Y DY-shield, place Y DY-shield, end
*: cube D, cube P, cube Y, cube L, cube R, cube K, cube K, cube K
2: relief L fleur
');
INSERT INTO "games" VALUES(6,3,6673236506548201,'0.1.0','format: 1
game: damask
players: 2
seasons: 2
passes: 1

moves:
*: fashion L, fashion K, fashion fleur, fashion shield, cube L, cube R, cube K, cube K, cube K
*: cube R, cube Y, cube R, cube D, cube R, cube K, cube D, cube Y, cube K, cube D, cube D, cube P
*: cube L, cube Y, cube K, cube R, cube Y, cube D, cube Y, cube D, cube Y, damask LD-square
*: damask RL-shield, damask RL-square, damask YR-square, damask LD-shield, damask YD-concave
2: draw LD-shield
1: draw RL-square
*: damask KL-shield, damask RP-concave
1: draw RL-shield
*: damask PK-square
1: end
2: take 12 cw, place D LD-shield, place D LD-shield, end
1: draw YR-square
*: damask RL-fleur
1: steal Y from 2
*: favour fleur
1: place Y YR-square, end
2: take 7 ccw, refresh 2 pay fleur
*: damask PD-square, damask DL-fleur, damask YK-shield
2: end
1: take 18 cw, steal Y from 2
*: favour P
1: place L RL-square, place R RL-shield, place R RL-shield, place Y YR-square, place Y YR-square, end
*: cube P, cube K, cube L, cube L, cube P, cube K, cube L, cube L, cube D, cube P, cube P, cube K
*: cube D
2: draw YK-shield
*: damask DP-shield
2: refresh 1 pay P
*: damask LK-fleur, damask KP-square, damask KP-fleur
2: end
1: take 15 cw, steal R from 2
*: favour L
1: place R RL-square, place L RL-square, place L RL-shield, end
2: draw DL-fleur
*: damask RY-square
2: steal K from 1
*: favour concave
2: place K YK-shield, end
1: take 6 cw, place R RL-shield, place L RL-shield, mount RL-shield
*: favour fleur
1: end
2: take 5 cw, place K YK-shield, place D DL-fleur, place D DL-fleur, end
1: draw RY-square
*: damask DL-square
1: place Y RY-square, place Y RY-square, end
2: take 2 ccw, steal K from 1
*: favour square
2: refresh 1 pay L
*: damask PD-concave, damask YD-fleur, damask DY-concave
2: place Y YK-shield, place D DL-fleur, end
*: cube D, cube R, cube D, cube R, cube P, cube R, cube R, cube R, cube R, cube P, cube P, cube P
*: cube P, cube L, cube L
');
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, entrant INTEGER NOT NULL,
    score INTEGER NOT NULL, win REAL NOT NULL, rank INTEGER NOT NULL, forfeit TEXT, seed INTEGER,
    turns INTEGER NOT NULL, seconds REAL NOT NULL, longest_turn REAL NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,1,0,5,1.0,1,NULL,1579592292430677,7,9.07175999600440263748e-04,1.56613999479304766282e-04);
INSERT INTO "seats" VALUES(1,2,1,1,0.0,2,NULL,5248851884652641,6,5.4625400161967263557e-04,1.71546000274247489869e-04);
INSERT INTO "seats" VALUES(2,1,1,0,0.0,2,NULL,8808742328624955,6,2.95310000637982739135e-04,6.83830003254115581512e-05);
INSERT INTO "seats" VALUES(2,2,0,1,1.0,1,NULL,702312649256199,5,7.57482001517928438261e-04,3.08549999772367300465e-04);
INSERT INTO "seats" VALUES(3,1,0,6,1.0,1,NULL,3567344662686698,8,0.000638164000974939,1.22143000226060394197e-04);
INSERT INTO "seats" VALUES(3,2,2,9,0.0,2,'illegal move: ''<b>flip the table</b>'' is not legal: unknown move ''<b>flip''; known: take, draw, place, refresh, swap, mount, steal, discard, end, pass, pay, relief, keep, give, cube, damask, favour, fashion',NULL,8,6.32190999995145830325e-02,6.25082880001173180062e-02);
INSERT INTO "seats" VALUES(4,1,2,3,0.0,2,'illegal move: ''<b>flip the table</b>'' is not legal: unknown move ''<b>flip''; known: take, draw, place, refresh, swap, mount, steal, discard, end, pass, pay, relief, keep, give, cube, damask, favour, fashion',NULL,9,2.00246700023853918537e-03,1.33131600023261853493e-03);
INSERT INTO "seats" VALUES(4,2,0,6,1.0,1,NULL,7482480846273722,8,7.16776999524881830438e-04,1.31736000184901058673e-04);
INSERT INTO "seats" VALUES(5,1,1,2,1.0,1,NULL,1416133559020056,6,3.51264000528317410498e-04,7.36699998924450483173e-05);
INSERT INTO "seats" VALUES(5,2,2,6,0.0,2,'illegal move: ''<b>flip the table</b>'' is not legal: unknown move ''<b>flip''; known: take, draw, place, refresh, swap, mount, steal, discard, end, pass, pay, relief, keep, give, cube, damask, favour, fashion',NULL,6,1.61895799919875571504e-03,1.15292100053920876234e-03);
INSERT INTO "seats" VALUES(6,1,2,7,0.0,2,'illegal move: ''<b>flip the table</b>'' is not legal: unknown move ''<b>flip''; known: take, draw, place, refresh, swap, mount, steal, discard, end, pass, pay, relief, keep, give, cube, damask, favour, fashion',NULL,7,1.92186000185756711289e-03,1.13764800016724620945e-03);
INSERT INTO "seats" VALUES(6,2,1,3,1.0,1,NULL,7092432887735929,7,4.39447002008819254115e-04,7.66339999245246872305e-05);
CREATE TABLE stages (
    first_game INTEGER PRIMARY KEY, settings TEXT NOT NULL, version TEXT NOT NULL,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO "stages" VALUES(1,'{"mode": "round-robin", "entrants": [{"name": "greedy", "spec": "greedy", "origin": "built-in", "fingerprint": null}, {"name": "random", "spec": "random", "origin": "built-in", "fingerprint": null}, {"name": "cheat", "spec": "tests.arena.entrants:Illegal", "origin": "python", "fingerprint": null}], "game": "damask", "options": {"seasons": "2", "passes": "1"}, "players": 2, "games": 2, "seed": 1, "anchor": "greedy", "move_timeout": 10.0, "pair_outside": false, "sprt": null, "tuning": {}}','0.1.0','2026-12-25 03:45:30');
COMMIT;
