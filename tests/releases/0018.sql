BEGIN TRANSACTION;
CREATE TABLE admin_password (
	hash TEXT NOT NULL, 
	PRIMARY KEY (hash)
);
INSERT INTO "admin_password" VALUES('scrypt:32768:8:1$QWpGKKQdn17HI1Dd$7f5a0c653ff73336d43c00b7e051d4f528bc7e11d94d686cd17f8dea0325e29ea9ebef09c6f5f4aa4e96b711e766404f39972dcf87cf1f5a9f35c5fde70c9448');
CREATE TABLE admin_tokens (
	digest TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "admin_tokens" VALUES('dc078f8007ca3d67140d7eeeca5c8f5c3408b58897dc990828ac99876a41f55e',1800604800.0);
INSERT INTO "admin_tokens" VALUES('3c1b2324f9341eef863f628b83ea35094abe1193ceb066958723c1e0e889546c',1800604800.0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0018');
CREATE TABLE cancellations (
	game_id TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	previous_id TEXT, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (game_id)
);
INSERT INTO "cancellations" VALUES('e3d2be84e2071a642766afcb','withdrawn',0,NULL,1800000000.0);
CREATE TABLE counters (
	"key" TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "counters" VALUES('game:62658b7a139eb46c0deea4f7',17,1800003600.0);
INSERT INTO "counters" VALUES('player-lists:62658b7a139eb46c0deea4f7',1,1800003600.0);
INSERT INTO "counters" VALUES('tournaments:62658b7a139eb46c0deea4f7',1,1800003600.0);
INSERT INTO "counters" VALUES('tournament-steps:62658b7a139eb46c0deea4f7',1,1800003600.0);
INSERT INTO "counters" VALUES('room:62658b7a139eb46c0deea4f7',1,1800003600.0);
INSERT INTO "counters" VALUES('room-273866:62658b7a139eb46c0deea4f7',3,1800043200.0);
INSERT INTO "counters" VALUES('device:62658b7a139eb46c0deea4f7',2,1800003600.0);
INSERT INTO "counters" VALUES('link guess:62658b7a139eb46c0deea4f7',0,1800000600.0);
CREATE TABLE dailies (
	day TEXT NOT NULL, 
	roster_key TEXT NOT NULL, 
	revision_id TEXT NOT NULL, 
	board TEXT NOT NULL, swap_round BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (day), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key"), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "dailies" VALUES('2027-01-15','splatoon2','811cabdcfa139df4','{"cards":["52-gal-deco","cherry-h-3-nozzlenose","n-zap-85","aerospray-mg","squeezer","l-3-nozzlenose","custom-jet-squelcher","kensa-splattershot-pro","aerospray-pg","forge-splattershot-pro","kensa-l-3-nozzlenose","kensa-52-gal"],"points":[[],[0],[0,0],[0,0,36],[39,36,0,0],[36,0,0,0,0],[39,0,0,0,39,0],[0,0,0,0,0,0,0],[0,0,0,55,0,0,36,39],[0,39,36,36,0,0,0,55,0],[0,36,0,0,36,55,0,0,0,0],[55,36,0,0,36,0,0,39,39,0,36]],"pairs":[[0,11],[1,4],[2,3],[5,10],[6,8],[7,9]],"target":273,"best_clear":273,"opening":[0,3]}',1);
CREATE TABLE daily_attempts (
	player TEXT NOT NULL, 
	day TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	target INTEGER NOT NULL, 
	shortfall INTEGER, 
	turns INTEGER, 
	finished_at DOUBLE, over_par INTEGER DEFAULT '0' NOT NULL, swaps INTEGER DEFAULT '0' NOT NULL, moves INTEGER DEFAULT '0' NOT NULL, assisted BOOLEAN DEFAULT 0 NOT NULL, started_at DOUBLE, 
	PRIMARY KEY (player, day), 
	FOREIGN KEY(day) REFERENCES dailies (day)
);
INSERT INTO "daily_attempts" VALUES('61a4224012fbdc4fffea8c2398df011f','2027-01-15','b70f4d85a02b65fc7d79de04',273,0,5,1800000000.0,0,3,8,0,1800000000.0);
CREATE TABLE daily_results (
	day TEXT NOT NULL, 
	shortfall INTEGER NOT NULL, 
	over_par INTEGER NOT NULL, 
	moves INTEGER NOT NULL, 
	players INTEGER NOT NULL, 
	PRIMARY KEY (day, shortfall, over_par, moves), 
	FOREIGN KEY(day) REFERENCES dailies (day)
);
INSERT INTO "daily_results" VALUES('2027-01-15',0,0,8,1);
CREATE TABLE day_tallies (
	day TEXT NOT NULL, 
	players INTEGER NOT NULL, 
	newcomers INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	finished INTEGER NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "day_tallies" VALUES('2027-01-15',3,3,13,5);
CREATE TABLE devices (
	id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	signed_out BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "devices" VALUES('61a4224012fbdc4fffea8c2398df011f','61a4224012fbdc4fffea8c2398df011f',1,0);
INSERT INTO "devices" VALUES('535781e6d09d14a506f25bab74070676','61a4224012fbdc4fffea8c2398df011f',1,0);
CREATE TABLE drafts (
	roster_key TEXT NOT NULL, 
	version TEXT NOT NULL, 
	roster TEXT NOT NULL, 
	PRIMARY KEY (roster_key), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key")
);
INSERT INTO "drafts" VALUES('splatoon2','8074de9336b57b66','{"name": "Splatoon 2", "name_ja": "スプラトゥーン2", "weapons": [{"key": "52-gal", "name": ".52 Gal", "main": "52-gal", "sub": "point-sensor", "special": "baller", "name_ja": "下書きのガロン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "52-gal-deco", "name": ".52 Gal Deco", "main": "52-gal", "sub": "curling-bomb", "special": "sting-ray", "name_ja": ".52ガロンデコ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-52-gal", "name": "Kensa .52 Gal", "main": "52-gal", "sub": "splash-wall", "special": "booyah-bomb", "name_ja": ".52ガロンベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "96-gal", "name": ".96 Gal", "main": "96-gal", "sub": "sprinkler", "special": "ink-armor", "name_ja": ".96ガロン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": "7ab73e3ca55f741abc6898b723ff0bea"}, {"key": "96-gal-deco", "name": ".96 Gal Deco", "main": "96-gal", "sub": "splash-wall", "special": "splashdown", "name_ja": ".96ガロンデコ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "aerospray-mg", "name": "Aerospray MG", "main": "aerospray-mg", "sub": "suction-bomb", "special": "curling-bomb-launcher", "name_ja": "プロモデラーMG", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "aerospray-pg", "name": "Aerospray PG", "main": "aerospray-mg", "sub": "burst-bomb", "special": "booyah-bomb", "name_ja": "プロモデラーPG", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "aerospray-rg", "name": "Aerospray RG", "main": "aerospray-mg", "sub": "sprinkler", "special": "baller", "name_ja": "プロモデラーRG", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "h-3-nozzlenose", "name": "H-3 Nozzlenose", "main": "h-3-nozzlenose", "sub": "point-sensor", "special": "tenta-missiles", "name_ja": "H3リールガン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "cherry-h-3-nozzlenose", "name": "Cherry H-3 Nozzlenose", "main": "h-3-nozzlenose", "sub": "splash-wall", "special": "bubble-blower", "name_ja": "H3リールガンチェリー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "h-3-nozzlenose-d", "name": "H-3 Nozzlenose D", "main": "h-3-nozzlenose", "sub": "suction-bomb", "special": "ink-armor", "name_ja": "H3リールガンD", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "jet-squelcher", "name": "Jet Squelcher", "main": "jet-squelcher", "sub": "toxic-mist", "special": "tenta-missiles", "name_ja": "ジェットスイーパー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "custom-jet-squelcher", "name": "Custom Jet Squelcher", "main": "jet-squelcher", "sub": "burst-bomb", "special": "sting-ray", "name_ja": "ジェットスイーパーカスタム", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "l-3-nozzlenose", "name": "L-3 Nozzlenose", "main": "l-3-nozzlenose", "sub": "curling-bomb", "special": "baller", "name_ja": "L3リールガン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-l-3-nozzlenose", "name": "Kensa L-3 Nozzlenose", "main": "l-3-nozzlenose", "sub": "splash-wall", "special": "ultra-stamp", "name_ja": "L3リールガンベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "l-3-nozzlenose-d", "name": "L-3 Nozzlenose D", "main": "l-3-nozzlenose", "sub": "burst-bomb", "special": "inkjet", "name_ja": "L3リールガンD", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "n-zap-85", "name": "N-ZAP ''85", "main": "n-zap-85", "sub": "suction-bomb", "special": "ink-armor", "name_ja": "N-ZAP85", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "n-zap-83", "name": "N-ZAP ''83", "main": "n-zap-85", "sub": "sprinkler", "special": "ink-storm", "name_ja": "N-ZAP83", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "n-zap-89", "name": "N-ZAP ''89", "main": "n-zap-85", "sub": "autobomb", "special": "tenta-missiles", "name_ja": "N-ZAP89", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splash-o-matic", "name": "Splash-o-matic", "main": "splash-o-matic", "sub": "toxic-mist", "special": "inkjet", "name_ja": "シャープマーカー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "neo-splash-o-matic", "name": "Neo Splash-o-matic", "main": "splash-o-matic", "sub": "burst-bomb", "special": "suction-bomb-launcher", "name_ja": "シャープマーカーネオ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splattershot", "name": "Splattershot", "main": "splattershot", "sub": "burst-bomb", "special": "splashdown", "name_ja": "スプラシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-splattershot", "name": "Kensa Splattershot", "main": "splattershot", "sub": "suction-bomb", "special": "tenta-missiles", "name_ja": "スプラシューターベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "tentatek-splattershot", "name": "Tentatek Splattershot", "main": "splattershot", "sub": "splat-bomb", "special": "inkjet", "name_ja": "スプラシューターコラボ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "hero-shot-replica", "name": "Hero Shot Replica", "main": "splattershot", "sub": "burst-bomb", "special": "splashdown", "name_ja": "ヒーローシューター レプリカ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "octo-shot-replica", "name": "Octo Shot Replica", "main": "splattershot", "sub": "splat-bomb", "special": "inkjet", "name_ja": "オクタシューター レプリカ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splattershot-jr", "name": "Splattershot Jr.", "main": "splattershot-jr", "sub": "splat-bomb", "special": "ink-armor", "name_ja": "わかばシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "custom-splattershot-jr", "name": "Custom Splattershot Jr.", "main": "splattershot-jr", "sub": "autobomb", "special": "ink-storm", "name_ja": "もみじシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-splattershot-jr", "name": "Kensa Splattershot Jr.", "main": "splattershot-jr", "sub": "torpedo", "special": "bubble-blower", "name_ja": "おちばシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splattershot-pro", "name": "Splattershot Pro", "main": "splattershot-pro", "sub": "point-sensor", "special": "ink-storm", "name_ja": "プライムシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "forge-splattershot-pro", "name": "Forge Splattershot Pro", "main": "splattershot-pro", "sub": "suction-bomb", "special": "bubble-blower", "name_ja": "プライムシューターコラボ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-splattershot-pro", "name": "Kensa Splattershot Pro", "main": "splattershot-pro", "sub": "splat-bomb", "special": "booyah-bomb", "name_ja": "プライムシューターベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "sploosh-o-matic", "name": "Sploosh-o-matic", "main": "sploosh-o-matic", "sub": "curling-bomb", "special": "splashdown", "name_ja": "ボールドマーカー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "neo-sploosh-o-matic", "name": "Neo Sploosh-o-matic", "main": "sploosh-o-matic", "sub": "squid-beakon", "special": "tenta-missiles", "name_ja": "ボールドマーカーネオ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "sploosh-o-matic-7", "name": "Sploosh-o-matic 7", "main": "sploosh-o-matic", "sub": "splat-bomb", "special": "ultra-stamp", "name_ja": "ボールドマーカー7", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "squeezer", "name": "Squeezer", "main": "squeezer", "sub": "splash-wall", "special": "sting-ray", "name_ja": "ボトルガイザー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "mop", "name": "Mop", "main": "mop", "sub": "splat-bomb", "special": "baller", "name_ja": "", "weapon_class": "", "reskin_of": "", "retired": false, "picture": ""}], "parts": {"main": [{"key": "52-gal", "name": ".52 Gal", "name_ja": ".52ガロン", "colour": "#fa4242", "glyph": "", "badge": "", "monogram": "52", "picture": "", "bonus": 0}, {"key": "96-gal", "name": ".96 Gal", "name_ja": ".96ガロン", "colour": "#7efca2", "glyph": "", "badge": "", "monogram": "96", "picture": "", "bonus": 0}, {"key": "aerospray-mg", "name": "Aerospray MG", "name_ja": "プロモデラーMG", "colour": "#ddaffd", "glyph": "", "badge": "", "monogram": "Aer", "picture": "", "bonus": 0}, {"key": "h-3-nozzlenose", "name": "H-3 Nozzlenose", "name_ja": "H3リールガン", "colour": "#fae342", "glyph": "", "badge": "", "monogram": "H3", "picture": "", "bonus": 0}, {"key": "jet-squelcher", "name": "Jet Squelcher", "name_ja": "ジェットスイーパー", "colour": "#7ee7fc", "glyph": "", "badge": "", "monogram": "Jet", "picture": "", "bonus": 0}, {"key": "l-3-nozzlenose", "name": "L-3 Nozzlenose", "name_ja": "L3リールガン", "colour": "#fdafd9", "glyph": "", "badge": "", "monogram": "L3", "picture": "", "bonus": 0}, {"key": "n-zap-85", "name": "N-ZAP ''85", "name_ja": "N-ZAP85", "colour": "#70fa42", "glyph": "", "badge": "", "monogram": "Zap", "picture": "", "bonus": 0}, {"key": "splash-o-matic", "name": "Splash-o-matic", "name_ja": "シャープマーカー", "colour": "#837efc", "glyph": "", "badge": "", "monogram": "SoM", "picture": "", "bonus": 0}, {"key": "splattershot", "name": "Splattershot", "name_ja": "スプラシューター", "colour": "#fdc9af", "glyph": "", "badge": "", "monogram": "Sho", "picture": "", "bonus": 0}, {"key": "splattershot-jr", "name": "Splattershot Jr.", "name_ja": "わかばシューター", "colour": "#42fab5", "glyph": "", "badge": "", "monogram": "Jr", "picture": "", "bonus": 0}, {"key": "splattershot-pro", "name": "Splattershot Pro", "name_ja": "プライムシューター", "colour": "#f17efc", "glyph": "", "badge": "", "monogram": "Pro", "picture": "", "bonus": 0}, {"key": "sploosh-o-matic", "name": "Sploosh-o-matic", "name_ja": "ボールドマーカー", "colour": "#edfdaf", "glyph": "", "badge": "", "monogram": "Oo", "picture": "", "bonus": 0}, {"key": "squeezer", "name": "Squeezer", "name_ja": "ボトルガイザー", "colour": "#429efa", "glyph": "", "badge": "", "monogram": "Sqz", "picture": "", "bonus": 0}, {"key": "mop", "name": "Mop", "name_ja": "", "colour": "#fc7e98", "glyph": "", "badge": "", "monogram": "Mo", "picture": "", "bonus": 0}], "sub": [{"key": "point-sensor", "name": "Point Sensor", "name_ja": "ポイントセンサー", "colour": "#4be37a", "glyph": "radar-sweep", "badge": "", "monogram": "PS", "picture": "", "bonus": 0}, {"key": "curling-bomb", "name": "Curling Bomb", "name_ja": "カーリングボム", "colour": "#a9e8ff", "glyph": "curling-stone", "badge": "", "monogram": "CB", "picture": "", "bonus": 0}, {"key": "splash-wall", "name": "Splash Wall", "name_ja": "スプラッシュシールド", "colour": "#c9cfdb", "glyph": "brick-wall", "badge": "", "monogram": "SW", "picture": "", "bonus": 0}, {"key": "sprinkler", "name": "Sprinkler", "name_ja": "スプリンクラー", "colour": "#4db8ff", "glyph": "water-fountain", "badge": "", "monogram": "Sp", "picture": "7ab73e3ca55f741abc6898b723ff0bea", "bonus": 0}, {"key": "suction-bomb", "name": "Suction Bomb", "name_ja": "キューバンボム", "colour": "#8f9bff", "glyph": "plunger", "badge": "", "monogram": "SB", "picture": "", "bonus": 0}, {"key": "burst-bomb", "name": "Burst Bomb", "name_ja": "クイックボム", "colour": "#ff7ad9", "glyph": "balloons", "badge": "", "monogram": "BB", "picture": "", "bonus": 0}, {"key": "toxic-mist", "name": "Toxic Mist", "name_ja": "ポイズンミスト", "colour": "#c79bff", "glyph": "poison-bottle", "badge": "", "monogram": "TM", "picture": "", "bonus": 0}, {"key": "autobomb", "name": "Autobomb", "name_ja": "ロボットボム", "colour": "#ffd93b", "glyph": "chicken", "badge": "", "monogram": "Au", "picture": "", "bonus": 0}, {"key": "splat-bomb", "name": "Splat Bomb", "name_ja": "スプラッシュボム", "colour": "#ff6b5e", "glyph": "unlit-bomb", "badge": "", "monogram": "Spl", "picture": "", "bonus": 0}, {"key": "torpedo", "name": "Torpedo", "name_ja": "トーピード", "colour": "#35dfc9", "glyph": "torpedo", "badge": "", "monogram": "To", "picture": "", "bonus": 0}, {"key": "squid-beakon", "name": "Squid Beakon", "name_ja": "ジャンプビーコン", "colour": "#c8f53c", "glyph": "radar-dish", "badge": "", "monogram": "Sq", "picture": "", "bonus": 0}], "special": [{"key": "baller", "name": "Baller", "name_ja": "イカスフィア", "colour": "#35dfc9", "glyph": "mesh-ball", "badge": "", "monogram": "Ba", "picture": "", "bonus": 0}, {"key": "sting-ray", "name": "Sting Ray", "name_ja": "ハイパープレッサー", "colour": "#fff3a1", "glyph": "laser-blast", "badge": "", "monogram": "SR", "picture": "", "bonus": 0}, {"key": "booyah-bomb", "name": "Booyah Bomb", "name_ja": "ナイスダマ", "colour": "#ffa53d", "glyph": "ball-glow", "badge": "", "monogram": "BB", "picture": "", "bonus": 0}, {"key": "ink-armor", "name": "Ink Armor", "name_ja": "インクアーマー", "colour": "#c9cfdb", "glyph": "chest-armor", "badge": "", "monogram": "IA", "picture": "", "bonus": 0}, {"key": "splashdown", "name": "Splashdown", "name_ja": "スーパーチャクチ", "colour": "#c79bff", "glyph": "impact-point", "badge": "", "monogram": "Sp", "picture": "", "bonus": 0}, {"key": "curling-bomb-launcher", "name": "Curling-Bomb Launcher", "name_ja": "カーリングボムピッチャー", "colour": "#a9e8ff", "glyph": "catapult", "badge": "curling-stone", "monogram": "CBL", "picture": "", "bonus": 0}, {"key": "tenta-missiles", "name": "Tenta Missiles", "name_ja": "マルチミサイル", "colour": "#4be37a", "glyph": "missile-swarm", "badge": "", "monogram": "TM", "picture": "", "bonus": 0}, {"key": "bubble-blower", "name": "Bubble Blower", "name_ja": "バブルランチャー", "colour": "#ffc2d6", "glyph": "bubbles", "badge": "", "monogram": "Bu", "picture": "", "bonus": 0}, {"key": "ultra-stamp", "name": "Ultra Stamp", "name_ja": "ウルトラハンコ", "colour": "#d2b48c", "glyph": "flat-hammer", "badge": "", "monogram": "US", "picture": "", "bonus": 0}, {"key": "inkjet", "name": "Inkjet", "name_ja": "ジェットパック", "colour": "#c8f53c", "glyph": "jetpack", "badge": "", "monogram": "In", "picture": "", "bonus": 0}, {"key": "ink-storm", "name": "Ink Storm", "name_ja": "アメフラシ", "colour": "#4db8ff", "glyph": "raining", "badge": "", "monogram": "IS", "picture": "", "bonus": 0}, {"key": "suction-bomb-launcher", "name": "Suction-Bomb Launcher", "name_ja": "キューバンボムピッチャー", "colour": "#8f9bff", "glyph": "catapult", "badge": "plunger", "monogram": "SBL", "picture": "", "bonus": 0}]}, "fixed_points": {"main": 55}, "words": {"sub": "Gadget"}}');
CREATE TABLE games (
	id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	roster_key TEXT NOT NULL, 
	revision_id TEXT NOT NULL, 
	board TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	status TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	score INTEGER NOT NULL, 
	target INTEGER NOT NULL, 
	turns INTEGER NOT NULL, 
	assisted BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, day TEXT, challenge_id TEXT, opponent TEXT, guest TEXT, rematch_id TEXT, waiting_for INTEGER, winner INTEGER, ranked BOOLEAN DEFAULT 0 NOT NULL, practice BOOLEAN DEFAULT 0 NOT NULL, absent_seat INTEGER, level INTEGER, names_only BOOLEAN DEFAULT 0 NOT NULL, of_draft BOOLEAN DEFAULT 0 NOT NULL, started_at DOUBLE, counted_version INTEGER DEFAULT '0' NOT NULL, counted_share INTEGER, swap_round BOOLEAN DEFAULT 0 NOT NULL, swaps INTEGER DEFAULT '0' NOT NULL, over_par INTEGER, series TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key"), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "games" VALUES('b13c27630d975a866406b188','61a4224012fbdc4fffea8c2398df011f','classic','splatoon2','811cabdcfa139df4','{"cards":["h-3-nozzlenose","hero-shot-replica","splattershot","splattershot-pro","neo-sploosh-o-matic","kensa-52-gal","kensa-splattershot","kensa-splattershot-pro"],"points":[[],[0],[0,83],[36,0,0],[39,0,0,0],[0,0,0,0,0],[39,55,55,0,39,0],[0,0,0,55,0,39,0]],"pairs":[[0,3],[1,2],[4,6],[5,7]],"target":197,"best_clear":197}','0 3 1 2 4 6 5 7','over',8,197,197,4,0,1800000000.0,1800000000.0,NULL,'1617afa6896b4dabf5fffe06',NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,8,100,0,0,NULL,NULL);
INSERT INTO "games" VALUES('ec660576c31ce0a588207b0a','61a4224012fbdc4fffea8c2398df011f','relaxed','splatoon2','811cabdcfa139df4','{"cards":["aerospray-mg","splattershot-pro","aerospray-pg","l-3-nozzlenose","sploosh-o-matic","h-3-nozzlenose","kensa-splattershot-jr","splattershot-jr"],"points":[[],[0],[55,0],[0,0,0],[0,0,0,36],[0,36,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0,55]],"pairs":[[0,2],[1,5],[3,4],[6,7]],"target":182,"best_clear":182}','0 2','playing',2,55,182,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,2,-1,0,0,NULL,NULL);
INSERT INTO "games" VALUES('1f51835d0a578cc529d86b76','61a4224012fbdc4fffea8c2398df011f','tactics','splatoon2','811cabdcfa139df4','{"cards":["octo-shot-replica","aerospray-pg","l-3-nozzlenose-d","kensa-splattershot","tentatek-splattershot","kensa-splattershot-pro","splattershot-jr","splattershot"],"points":[[],[0],[39,36],[55,0,0],[83,0,39,55],[36,39,0,0,36],[36,0,0,0,36,36],[55,36,36,55,55,0,0]],"pairs":[[0,4],[1,2],[3,7],[5,6]],"target":210,"best_clear":210}','0 2 take','playing',3,39,210,1,1,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,3,-1,0,0,NULL,NULL);
INSERT INTO "games" VALUES('c5e739fc21b56c72ba55abb6','61a4224012fbdc4fffea8c2398df011f','puzzle','splatoon2','811cabdcfa139df4','{"cards":["n-zap-89","neo-sploosh-o-matic","custom-splattershot-jr","sploosh-o-matic","jet-squelcher","n-zap-83","96-gal-deco","aerospray-rg"],"points":[[],[39],[36,0],[0,55,0],[39,39,0,0],[55,0,39,0,0],[0,0,0,39,0,0],[0,0,0,0,0,36,0]],"pairs":[[0,2],[1,4],[3,6],[5,7]],"target":150,"best_clear":150}','0 1 undo hint','playing',4,0,150,0,1,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,4,-1,0,0,NULL,NULL);
INSERT INTO "games" VALUES('b70f4d85a02b65fc7d79de04','61a4224012fbdc4fffea8c2398df011f','daily','splatoon2','811cabdcfa139df4','{"cards":["aerospray-mg","squeezer","l-3-nozzlenose","kensa-l-3-nozzlenose","aerospray-pg","forge-splattershot-pro","kensa-splattershot-pro","52-gal-deco","kensa-52-gal","n-zap-85","custom-jet-squelcher","cherry-h-3-nozzlenose"],"points":[[],[0],[0,0],[0,36,55],[55,0,0,0],[36,0,0,0,0],[0,0,0,0,39,55],[0,39,36,0,0,0,0],[0,36,0,36,39,0,39,55],[36,0,0,0,0,36,0,0,0],[0,39,0,0,36,0,0,39,0,0],[0,36,0,36,0,39,0,0,36,0,0]],"pairs":[[0,9],[1,11],[2,3],[4,10],[5,6],[7,8]],"target":273,"best_clear":273,"opening":[7,0]}','0 4 1 3 2 7 5 6 8 11 1-2 4-9 7-11','over',13,273,273,5,0,1800000000.0,1800000000.0,'2027-01-15',NULL,NULL,NULL,NULL,NULL,NULL,1,0,NULL,NULL,0,0,1800000000.0,13,100,1,3,0,NULL);
INSERT INTO "games" VALUES('909d28e48691bcaa1c661bfb','61a4224012fbdc4fffea8c2398df011f','versus','splatoon2','811cabdcfa139df4','{"cards":["aerospray-pg","52-gal","h-3-nozzlenose","jet-squelcher","neo-sploosh-o-matic","sploosh-o-matic","kensa-splattershot","splattershot","hero-shot-replica","octo-shot-replica","l-3-nozzlenose","kensa-l-3-nozzlenose"],"points":[[],[0],[0,36],[0,0,39],[0,0,39,39],[0,0,0,0,55],[0,0,39,39,39,0],[36,0,0,0,0,39,55],[36,0,0,0,0,39,55,83],[0,0,0,0,0,0,55,55,55],[0,39,0,0,0,36,0,0,0,0],[0,0,0,0,0,0,0,0,0,0,55]],"pairs":[[2,3],[4,5],[6,9],[7,8],[10,11]],"target":287,"best_clear":276}','0 7','playing',2,36,287,1,0,1800000000.0,1800000000.0,NULL,NULL,'hard',NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,2,-1,0,0,NULL,NULL);
INSERT INTO "games" VALUES('add36292097eb3406566d2df','61a4224012fbdc4fffea8c2398df011f','versus','splatoon2','811cabdcfa139df4','{"cards":["hero-shot-replica","l-3-nozzlenose-d","kensa-52-gal","custom-jet-squelcher","tentatek-splattershot","aerospray-pg","squeezer","96-gal-deco","custom-splattershot-jr","splattershot-pro","kensa-splattershot-pro","octo-shot-replica"],"points":[[],[36],[0,0],[36,36,0],[55,39,0,0],[36,36,39,36,0],[0,0,36,39,0,0],[39,0,36,0,0,0,36],[0,0,0,0,0,0,0,0],[0,0,0,0,0,0,0,0,39],[0,0,39,0,36,39,0,0,0,55],[55,39,0,0,83,0,0,0,0,0,36]],"pairs":[[0,7],[1,5],[2,10],[3,6],[4,11],[8,9]],"target":275,"best_clear":275}','0 1 resign:0','over',3,36,275,1,0,1800000000.0,1800000000.0,NULL,NULL,'friend','dd508c54987132de989c0011763c9c6a',NULL,NULL,1,0,0,NULL,NULL,0,0,1800000000.0,3,13,0,0,NULL,NULL);
INSERT INTO "games" VALUES('141de611d8ccfc7dd3686f10','61a4224012fbdc4fffea8c2398df011f','classic','splatoon2','811cabdcfa139df4','{"cards":["h-3-nozzlenose-d","kensa-splattershot","96-gal-deco","tentatek-splattershot","squeezer","96-gal","cherry-h-3-nozzlenose","n-zap-83","octo-shot-replica","splattershot-jr","n-zap-85","custom-splattershot-jr"],"points":[[],[36],[0,0],[0,55,0],[0,0,36,0],[39,0,55,0,0],[55,0,36,0,36,0],[0,0,0,0,0,36,0],[0,55,0,83,0,0,0,0],[39,0,0,36,0,39,0,0,36],[93,36,0,0,0,39,0,55,0,39],[0,0,0,0,0,0,0,39,0,55,0]],"pairs":[[0,10],[2,5],[3,8],[4,6],[9,11]],"target":322,"best_clear":320,"opening":[4,8]}','0 1','playing',2,36,322,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,2,-1,0,0,NULL,NULL);
INSERT INTO "games" VALUES('d0ca5915d680ca99e4a337b5','61a4224012fbdc4fffea8c2398df011f','puzzle','splatoon2','811cabdcfa139df4','{"cards":["kensa-splattershot-jr","kensa-52-gal","h-3-nozzlenose","jet-squelcher","96-gal-deco","custom-splattershot-jr"],"points":[[],[0],[0,0],[0,0,39],[0,36,0,0],[55,0,0,0,0]],"pairs":[[0,5],[1,4],[2,3]],"target":130,"best_clear":130}','0 5','playing',2,55,130,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,1,0,0,1800000000.0,2,-1,0,0,NULL,NULL);
INSERT INTO "games" VALUES('ac1a0574d71f8bdbb142770b','61a4224012fbdc4fffea8c2398df011f','classic','splatoon2','811cabdcfa139df4','{"cards":["tentatek-splattershot","kensa-52-gal","52-gal","octo-shot-replica","forge-splattershot-pro","52-gal-deco","aerospray-pg","cherry-h-3-nozzlenose","splash-o-matic","aerospray-rg","kensa-splattershot-pro","aerospray-mg"],"points":[[],[0],[0,55],[83,0,0],[0,0,0,0],[0,55,55,0,0],[0,39,0,0,0,0],[0,36,0,0,39,0,0],[39,0,0,39,0,0,0,0],[0,0,39,0,0,0,55,0,0],[36,39,0,36,55,0,39,0,0,0],[0,0,0,0,36,0,55,0,0,55,0]],"pairs":[[0,3],[1,6],[2,5],[4,10],[9,11]],"target":287,"best_clear":263}','0 3','playing',2,83,287,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,1,0,1800000000.0,2,-1,0,0,NULL,NULL);
INSERT INTO "games" VALUES('ea7953209736d603823c7c59','61a4224012fbdc4fffea8c2398df011f','puzzle','splatoon2','811cabdcfa139df4','{"cards":["h-3-nozzlenose","hero-shot-replica","splattershot","splattershot-pro","neo-sploosh-o-matic","kensa-52-gal","kensa-splattershot","kensa-splattershot-pro"],"points":[[],[0],[0,83],[36,0,0],[39,0,0,0],[0,0,0,0,0],[39,55,55,0,39,0],[0,0,0,55,0,39,0]],"pairs":[[0,3],[1,2],[4,6],[5,7]],"target":197,"best_clear":197,"origin":["b13c27630d975a866406b188",null,null]}','','dealt',0,0,197,0,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,NULL,NULL,0,0,NULL,0,NULL,0,0,NULL,NULL);
INSERT INTO "games" VALUES('ce1b95e5e87006fd502a363b','61a4224012fbdc4fffea8c2398df011f','classic','splatoon2','811cabdcfa139df4','{"cards":["splattershot","96-gal","splattershot-jr","h-3-nozzlenose","h-3-nozzlenose-d","sploosh-o-matic-7","aerospray-pg","aerospray-mg","neo-sploosh-o-matic","n-zap-89","n-zap-85","kensa-splattershot"],"points":[[],[0],[0,39],[0,0,0],[0,39,39,55],[0,0,36,0,0],[36,0,0,0,0,0],[0,0,0,0,36,0,55],[0,0,0,39,0,55,0,0],[0,0,0,39,0,0,0,0,39],[0,39,39,0,93,0,0,36,0,55],[55,0,0,39,36,0,0,36,39,39,36]],"pairs":[[0,11],[1,2],[3,9],[4,10],[5,8],[6,7]],"target":336,"best_clear":336,"opening":[0,2]}','0 6 2 5 4 7 10 11 3 8 0-2 undo hint','playing',13,183,336,5,1,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,13,-1,1,1,NULL,NULL);
INSERT INTO "games" VALUES('abb231cc4647478c66b12157','406cbe4e0c5b30b66196e0703bc65bba','classic','splatoon2','811cabdcfa139df4','{"cards":["kensa-l-3-nozzlenose","sploosh-o-matic","aerospray-rg","l-3-nozzlenose-d","l-3-nozzlenose","squeezer","splattershot","52-gal-deco"],"points":[[],[0],[0,0],[55,0,0],[55,36,39,55],[36,0,0,0,0],[0,39,0,36,0,0],[0,36,0,0,36,39,0]],"pairs":[[0,3],[1,6],[2,4],[5,7]],"target":172,"best_clear":172,"in_rows":true}','1-3 2-6 7-4','over',3,172,172,0,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,3,100,1,3,0,'party:2e0e231ef1590e6b4a235b46');
INSERT INTO "games" VALUES('fb7d575378510fcd4dd5c9e5','61a4224012fbdc4fffea8c2398df011f','classic','splatoon2','811cabdcfa139df4','{"cards":["kensa-l-3-nozzlenose","sploosh-o-matic","aerospray-rg","l-3-nozzlenose-d","l-3-nozzlenose","squeezer","splattershot","52-gal-deco"],"points":[[],[0],[0,0],[55,0,0],[55,36,39,55],[36,0,0,0,0],[0,39,0,36,0,0],[0,36,0,0,36,39,0]],"pairs":[[0,3],[1,6],[2,4],[5,7]],"target":172,"best_clear":172,"in_rows":true}','','dealt',0,0,172,0,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,NULL,0,NULL,1,0,NULL,'party:2e0e231ef1590e6b4a235b46');
INSERT INTO "games" VALUES('58ed3179666827d117fcd8fb','61a4224012fbdc4fffea8c2398df011f','puzzle','splatoon2','811cabdcfa139df4','{"cards":["n-zap-85","splattershot-jr","splattershot","kensa-splattershot-pro","n-zap-83","octo-shot-replica"],"points":[[],[39],[0,0],[0,36,0],[55,0,0,0],[0,36,55,36,0]],"pairs":[[0,4],[1,3],[2,5]],"target":146,"best_clear":146}','0 4 1 3 2 5','over',6,146,146,3,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,6,100,0,0,NULL,'run:ab3dc77513525998aeec271b');
INSERT INTO "games" VALUES('443b5e57f1ebeddfd07f291d','61a4224012fbdc4fffea8c2398df011f','puzzle','splatoon2','811cabdcfa139df4','{"cards":["sploosh-o-matic","neo-sploosh-o-matic","h-3-nozzlenose-d","n-zap-89","kensa-splattershot","forge-splattershot-pro"],"points":[[],[55],[0,0],[0,39,0],[0,39,36,39],[0,0,36,0,36]],"pairs":[[0,1],[2,5],[3,4]],"target":130,"best_clear":130}','','dealt',0,0,130,0,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,NULL,0,NULL,0,0,NULL,'run:ab3dc77513525998aeec271b');
CREATE TABLE import_choices (
	cells TEXT NOT NULL, 
	part TEXT NOT NULL, 
	PRIMARY KEY (cells)
);
INSERT INTO "import_choices" VALUES('mop	sub	Splat Bomb	ポイントセンサー','Splat Bomb');
CREATE TABLE job_files (
	job_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (job_id, name), 
	FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
INSERT INTO "job_files" VALUES('job','a',X'00FF');
CREATE TABLE jobs (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	player TEXT NOT NULL, 
	params TEXT NOT NULL, 
	state TEXT NOT NULL, 
	progress DOUBLE NOT NULL, 
	size INTEGER NOT NULL, 
	touched_at DOUBLE NOT NULL, 
	outcome TEXT NOT NULL, ticket INTEGER DEFAULT '0' NOT NULL, shared BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "jobs" VALUES('job','example','nobody','{}','done',0.0,0,1800000000.0,'null',0,0);
CREATE TABLE ladder_progress (
	player TEXT NOT NULL, 
	level INTEGER NOT NULL, 
	stars INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (player, level)
);
INSERT INTO "ladder_progress" VALUES('61a4224012fbdc4fffea8c2398df011f',1,0,1,1800000000.0);
CREATE TABLE link_codes (
	digest TEXT NOT NULL, 
	player TEXT NOT NULL, 
	made_by TEXT NOT NULL, 
	used_by TEXT, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (digest)
);
INSERT INTO "link_codes" VALUES('d2497a2f9c3b2cd468c5ac35df73db8b197ab47e2d1f19876f3c10b307896635','61a4224012fbdc4fffea8c2398df011f','61a4224012fbdc4fffea8c2398df011f','535781e6d09d14a506f25bab74070676',1800000000.0,1800000600.0);
INSERT INTO "link_codes" VALUES('ba2b07a9c753ad7afaab37c553ed7d1eedd582e6da5fe5e3cb0bc2789a3fe676','61a4224012fbdc4fffea8c2398df011f','61a4224012fbdc4fffea8c2398df011f',NULL,1800000000.0,1800000600.0);
CREATE TABLE nicknames (
	player TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	folded TEXT NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (player), 
	CONSTRAINT uq_nicknames_id UNIQUE (id)
);
INSERT INTO "nicknames" VALUES('61a4224012fbdc4fffea8c2398df011f','4b8e404b6c275ac98a7fef2d','イカ <3','イカ<3',1800000000.0);
CREATE TABLE parts (
	revision_id TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	name_ja TEXT NOT NULL, 
	colour TEXT NOT NULL, 
	glyph TEXT NOT NULL, 
	badge TEXT NOT NULL, 
	monogram TEXT NOT NULL, 
	picture TEXT NOT NULL, 
	bonus INTEGER NOT NULL, 
	PRIMARY KEY (revision_id, slot, position), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',0,'52-gal','.52 Gal','.52ガロン','#fa4242','','','52','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',1,'96-gal','.96 Gal','.96ガロン','#7efca2','','','96','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',2,'aerospray-mg','Aerospray MG','プロモデラーMG','#ddaffd','','','Aer','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',3,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','#fae342','','','H3','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',4,'jet-squelcher','Jet Squelcher','ジェットスイーパー','#7ee7fc','','','Jet','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',5,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','#fdafd9','','','L3','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',6,'n-zap-85','N-ZAP ''85','N-ZAP85','#70fa42','','','Zap','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',7,'splash-o-matic','Splash-o-matic','シャープマーカー','#837efc','','','SoM','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',8,'splattershot','Splattershot','スプラシューター','#fdc9af','','','Sho','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',9,'splattershot-jr','Splattershot Jr.','わかばシューター','#42fab5','','','Jr','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',10,'splattershot-pro','Splattershot Pro','プライムシューター','#f17efc','','','Pro','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',11,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','#edfdaf','','','Oo','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','main',12,'squeezer','Squeezer','ボトルガイザー','#429efa','','','Sqz','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',0,'point-sensor','Point Sensor','ポイントセンサー','#4be37a','radar-sweep','','PS','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',1,'curling-bomb','Curling Bomb','カーリングボム','#a9e8ff','curling-stone','','CB','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',2,'splash-wall','Splash Wall','スプラッシュシールド','#c9cfdb','brick-wall','','SW','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',3,'sprinkler','Sprinkler','スプリンクラー','#4db8ff','water-fountain','','Sp','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',4,'suction-bomb','Suction Bomb','キューバンボム','#8f9bff','plunger','','SB','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',5,'burst-bomb','Burst Bomb','クイックボム','#ff7ad9','balloons','','BB','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',6,'toxic-mist','Toxic Mist','ポイズンミスト','#c79bff','poison-bottle','','TM','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',7,'autobomb','Autobomb','ロボットボム','#ffd93b','chicken','','Au','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',8,'splat-bomb','Splat Bomb','スプラッシュボム','#ff6b5e','unlit-bomb','','Spl','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',9,'torpedo','Torpedo','トーピード','#35dfc9','torpedo','','To','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','sub',10,'squid-beakon','Squid Beakon','ジャンプビーコン','#c8f53c','radar-dish','','Sq','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',0,'baller','Baller','イカスフィア','#35dfc9','mesh-ball','','Ba','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',1,'sting-ray','Sting Ray','ハイパープレッサー','#fff3a1','laser-blast','','SR','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',2,'booyah-bomb','Booyah Bomb','ナイスダマ','#ffa53d','ball-glow','','BB','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',3,'ink-armor','Ink Armor','インクアーマー','#c9cfdb','chest-armor','','IA','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',4,'splashdown','Splashdown','スーパーチャクチ','#c79bff','impact-point','','Sp','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',5,'curling-bomb-launcher','Curling-Bomb Launcher','カーリングボムピッチャー','#a9e8ff','catapult','curling-stone','CBL','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',6,'tenta-missiles','Tenta Missiles','マルチミサイル','#4be37a','missile-swarm','','TM','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',7,'bubble-blower','Bubble Blower','バブルランチャー','#ffc2d6','bubbles','','Bu','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',8,'ultra-stamp','Ultra Stamp','ウルトラハンコ','#d2b48c','flat-hammer','','US','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',9,'inkjet','Inkjet','ジェットパック','#c8f53c','jetpack','','In','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',10,'ink-storm','Ink Storm','アメフラシ','#4db8ff','raining','','IS','',0);
INSERT INTO "parts" VALUES('b38bb9e87ea16c0f','special',11,'suction-bomb-launcher','Suction-Bomb Launcher','キューバンボムピッチャー','#8f9bff','catapult','plunger','SBL','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',0,'52-gal','.52 Gal','.52ガロン','#fa4242','','','52','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',1,'96-gal','.96 Gal','.96ガロン','#7efca2','','','96','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',2,'aerospray-mg','Aerospray MG','プロモデラーMG','#ddaffd','','','Aer','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',3,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','#fae342','','','H3','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',4,'jet-squelcher','Jet Squelcher','ジェットスイーパー','#7ee7fc','','','Jet','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',5,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','#fdafd9','','','L3','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',6,'n-zap-85','N-ZAP ''85','N-ZAP85','#70fa42','','','Zap','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',7,'splash-o-matic','Splash-o-matic','シャープマーカー','#837efc','','','SoM','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',8,'splattershot','Splattershot','スプラシューター','#fdc9af','','','Sho','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',9,'splattershot-jr','Splattershot Jr.','わかばシューター','#42fab5','','','Jr','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',10,'splattershot-pro','Splattershot Pro','プライムシューター','#f17efc','','','Pro','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',11,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','#edfdaf','','','Oo','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','main',12,'squeezer','Squeezer','ボトルガイザー','#429efa','','','Sqz','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',0,'point-sensor','Point Sensor','ポイントセンサー','#4be37a','radar-sweep','','PS','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',1,'curling-bomb','Curling Bomb','カーリングボム','#a9e8ff','curling-stone','','CB','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',2,'splash-wall','Splash Wall','スプラッシュシールド','#c9cfdb','brick-wall','','SW','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',3,'sprinkler','Sprinkler','スプリンクラー','#4db8ff','water-fountain','','Sp','7ab73e3ca55f741abc6898b723ff0bea',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',4,'suction-bomb','Suction Bomb','キューバンボム','#8f9bff','plunger','','SB','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',5,'burst-bomb','Burst Bomb','クイックボム','#ff7ad9','balloons','','BB','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',6,'toxic-mist','Toxic Mist','ポイズンミスト','#c79bff','poison-bottle','','TM','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',7,'autobomb','Autobomb','ロボットボム','#ffd93b','chicken','','Au','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',8,'splat-bomb','Splat Bomb','スプラッシュボム','#ff6b5e','unlit-bomb','','Spl','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',9,'torpedo','Torpedo','トーピード','#35dfc9','torpedo','','To','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','sub',10,'squid-beakon','Squid Beakon','ジャンプビーコン','#c8f53c','radar-dish','','Sq','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',0,'baller','Baller','イカスフィア','#35dfc9','mesh-ball','','Ba','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',1,'sting-ray','Sting Ray','ハイパープレッサー','#fff3a1','laser-blast','','SR','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',2,'booyah-bomb','Booyah Bomb','ナイスダマ','#ffa53d','ball-glow','','BB','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',3,'ink-armor','Ink Armor','インクアーマー','#c9cfdb','chest-armor','','IA','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',4,'splashdown','Splashdown','スーパーチャクチ','#c79bff','impact-point','','Sp','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',5,'curling-bomb-launcher','Curling-Bomb Launcher','カーリングボムピッチャー','#a9e8ff','catapult','curling-stone','CBL','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',6,'tenta-missiles','Tenta Missiles','マルチミサイル','#4be37a','missile-swarm','','TM','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',7,'bubble-blower','Bubble Blower','バブルランチャー','#ffc2d6','bubbles','','Bu','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',8,'ultra-stamp','Ultra Stamp','ウルトラハンコ','#d2b48c','flat-hammer','','US','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',9,'inkjet','Inkjet','ジェットパック','#c8f53c','jetpack','','In','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',10,'ink-storm','Ink Storm','アメフラシ','#4db8ff','raining','','IS','',0);
INSERT INTO "parts" VALUES('811cabdcfa139df4','special',11,'suction-bomb-launcher','Suction-Bomb Launcher','キューバンボムピッチャー','#8f9bff','catapult','plunger','SBL','',0);
CREATE TABLE pictures (
	digest TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "pictures" VALUES('7ab73e3ca55f741abc6898b723ff0bea',X'524946463C000000574542505650382030000000D001009D012A0800080000C01225A00274BA01F80003B000FEF6E607FE59F3F86CEA73FFD135FD135FD135FFD0DC0000');
CREATE TABLE player_days (
	player TEXT NOT NULL, 
	day TEXT NOT NULL, 
	PRIMARY KEY (player, day)
);
INSERT INTO "player_days" VALUES('406cbe4e0c5b30b66196e0703bc65bba','2027-01-15');
INSERT INTO "player_days" VALUES('dd508c54987132de989c0011763c9c6a','2027-01-15');
INSERT INTO "player_days" VALUES('61a4224012fbdc4fffea8c2398df011f','2027-01-15');
CREATE TABLE revisions (
	id TEXT NOT NULL, 
	roster_key TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_ja TEXT NOT NULL, 
	fixed_points TEXT NOT NULL, 
	note TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, words TEXT DEFAULT '{}' NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_revisions_roster_key_number UNIQUE (roster_key, number), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key")
);
INSERT INTO "revisions" VALUES('b38bb9e87ea16c0f','splatoon2',1,'Splatoon 2','スプラトゥーン2','{}','',1800000000.0,'{}');
INSERT INTO "revisions" VALUES('811cabdcfa139df4','splatoon2',2,'Splatoon 2','スプラトゥーン2','{"main": 55}','A picture and fixed points',1800000000.0,'{"sub": "Gadget"}');
CREATE TABLE room_players (
	room_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	player TEXT NOT NULL, 
	name TEXT NOT NULL, 
	status TEXT NOT NULL, 
	PRIMARY KEY (room_id, seat), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "room_players" VALUES('2e0e231ef1590e6b4a235b46',1,'406cbe4e0c5b30b66196e0703bc65bba','Ann','present');
INSERT INTO "room_players" VALUES('2e0e231ef1590e6b4a235b46',2,'61a4224012fbdc4fffea8c2398df011f','イカ','present');
CREATE TABLE room_results (
	room_id TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	share INTEGER NOT NULL, 
	bonus INTEGER NOT NULL, 
	finished_at DOUBLE, 
	PRIMARY KEY (room_id, round, seat), 
	FOREIGN KEY(room_id, seat) REFERENCES room_players (room_id, seat) ON DELETE CASCADE, 
	CONSTRAINT uq_room_results_game_id UNIQUE (game_id)
);
INSERT INTO "room_results" VALUES('2e0e231ef1590e6b4a235b46',1,1,'abb231cc4647478c66b12157',3,100,50,1800000000.0);
INSERT INTO "room_results" VALUES('2e0e231ef1590e6b4a235b46',1,2,'fb7d575378510fcd4dd5c9e5',0,0,0,NULL);
CREATE TABLE room_rounds (
	room_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	revision_id TEXT NOT NULL, 
	board TEXT NOT NULL, 
	target INTEGER NOT NULL, 
	starts_at DOUBLE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	PRIMARY KEY (room_id, number), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "room_rounds" VALUES('2e0e231ef1590e6b4a235b46',1,'811cabdcfa139df4','{"cards":["kensa-l-3-nozzlenose","sploosh-o-matic","aerospray-rg","l-3-nozzlenose-d","l-3-nozzlenose","squeezer","splattershot","52-gal-deco"],"points":[[],[0],[0,0],[55,0,0],[55,36,39,55],[36,0,0,0,0],[0,39,0,36,0,0],[0,36,0,0,36,39,0]],"pairs":[[0,3],[1,6],[2,4],[5,7]],"target":172,"best_clear":172,"in_rows":true}',172,1800000000.0,1800000000.0);
CREATE TABLE rooms (
	id TEXT NOT NULL, 
	code TEXT, 
	creator TEXT, 
	host TEXT, 
	rounds INTEGER NOT NULL, 
	seconds INTEGER NOT NULL, 
	cards INTEGER, 
	roster TEXT, 
	face_up BOOLEAN NOT NULL, 
	locked BOOLEAN NOT NULL, 
	round INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	host_seen_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_rooms_code UNIQUE (code)
);
INSERT INTO "rooms" VALUES('2e0e231ef1590e6b4a235b46','273866','be1d0dbf39f0f85bb07e35375e2b4cd9','be1d0dbf39f0f85bb07e35375e2b4cd9',2,60,NULL,NULL,1,0,1,8,1800000000.0,1800000000.0);
CREATE TABLE rosters (
	"key" TEXT NOT NULL, 
	latest INTEGER NOT NULL, 
	offered BOOLEAN NOT NULL, 
	is_default BOOLEAN NOT NULL, hidden BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "rosters" VALUES('splatoon2',2,1,1,0);
CREATE TABLE run_boards (
	run_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	solved BOOLEAN, 
	PRIMARY KEY (run_id, number), 
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_boards" VALUES('ab3dc77513525998aeec271b',1,'58ed3179666827d117fcd8fb',1);
INSERT INTO "run_boards" VALUES('ab3dc77513525998aeec271b',2,'443b5e57f1ebeddfd07f291d',NULL);
CREATE TABLE runs (
	id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	roster_key TEXT NOT NULL, 
	solved INTEGER NOT NULL, 
	over BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key")
);
INSERT INTO "runs" VALUES('ab3dc77513525998aeec271b','61a4224012fbdc4fffea8c2398df011f','splatoon2',1,0,1800000000.0);
CREATE TABLE share_tallies (
	revision_id TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	share INTEGER NOT NULL, 
	games INTEGER NOT NULL, at_par INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (revision_id, mode, share), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','classic',100,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','relaxed',-1,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','tactics',-1,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','puzzle',-1,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','daily+swaps',100,1,1);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','versus',-1,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','versus',13,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','classic',-1,2,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','ladder',-1,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','classic+swaps',-1,1,0);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','party+swaps',100,1,1);
INSERT INTO "share_tallies" VALUES('811cabdcfa139df4','run',100,1,0);
CREATE TABLE submissions (
	token TEXT NOT NULL, 
	result TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (token)
);
INSERT INTO "submissions" VALUES('7b28d7c3cadb6209976860ec7c5d35bb3b07b644704d65785aee62ab1ae40a07','',1800000000.0);
INSERT INTO "submissions" VALUES('bb0de4777c56dc86d15c8593141a365c8b315c37e98e1fb427c84c0d4d0fea13','',1800000000.0);
INSERT INTO "submissions" VALUES('4e8c4bbb039e6669ce48cbcdeb0e2a387e227987b2d48b10064aabcce4e46902','',1800000000.0);
INSERT INTO "submissions" VALUES('f9546f47883d456ad365345ddfe20ea17e8f4e479e80f1d81ffbeb70985ddcea','96-gal',1800000000.0);
INSERT INTO "submissions" VALUES('3e0056a471c43f40c3114197206e6c2fe7729465f602438496c1d3eb386ac056','',1800000000.0);
INSERT INTO "submissions" VALUES('77a9760cf75193ae8ab652f7dced8bcd7eeb92b7ca7f80706fbb1241754fe53b','52-gal',1800000000.0);
INSERT INTO "submissions" VALUES('a71718df52297c60411895d7ce08baa5c564a4f437d4b5acd19ca19a7070e069','',1800000000.0);
CREATE TABLE tournament_steps (
	tournament_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	undone BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	facts TEXT NOT NULL, 
	slips TEXT, 
	changes TEXT NOT NULL, 
	PRIMARY KEY (tournament_id, number), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
);
INSERT INTO "tournament_steps" VALUES('d6fb7268443aedcb6dcbd75bdf03ac1e',1,'draw',0,1800000000.0,'{"players":18,"tables":2}','[{"entry":17,"from_table":null,"from_seat":null,"to_table":1,"to_seat":1,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":18,"from_table":null,"from_seat":null,"to_table":1,"to_seat":2,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":15,"from_table":null,"from_seat":null,"to_table":1,"to_seat":3,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":14,"from_table":null,"from_seat":null,"to_table":1,"to_seat":4,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":3,"from_table":null,"from_seat":null,"to_table":1,"to_seat":5,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":16,"from_table":null,"from_seat":null,"to_table":1,"to_seat":6,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":5,"from_table":null,"from_seat":null,"to_table":1,"to_seat":7,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":7,"from_table":null,"from_seat":null,"to_table":1,"to_seat":8,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":12,"from_table":null,"from_seat":null,"to_table":1,"to_seat":9,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":2,"from_table":null,"from_seat":null,"to_table":2,"to_seat":1,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":6,"from_table":null,"from_seat":null,"to_table":2,"to_seat":2,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":9,"from_table":null,"from_seat":null,"to_table":2,"to_seat":3,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":13,"from_table":null,"from_seat":null,"to_table":2,"to_seat":4,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":11,"from_table":null,"from_seat":null,"to_table":2,"to_seat":5,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":10,"from_table":null,"from_seat":null,"to_table":2,"to_seat":6,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":1,"from_table":null,"from_seat":null,"to_table":2,"to_seat":7,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":4,"from_table":null,"from_seat":null,"to_table":2,"to_seat":8,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null},{"entry":8,"from_table":null,"from_seat":null,"to_table":2,"to_seat":9,"reason":"draw","waits":false,"hands_before":null,"hands_after":null,"posts":null}]','{"settings":{},"players":{},"buttons":{}}');
INSERT INTO "tournament_steps" VALUES('d6fb7268443aedcb6dcbd75bdf03ac1e',2,'bust',0,1800000000.0,'{"player":"Player 17","table":1,"seat":1}',NULL,'{"settings":{},"players":{"17":[{"name":"Player 17","table":1,"seat":1,"locked":false,"moves":0,"out":0},{"name":"Player 17","table":1,"seat":1,"locked":false,"moves":0,"out":1}]},"buttons":{"1":[1,null],"2":[8,null]}}');
INSERT INTO "tournament_steps" VALUES('d6fb7268443aedcb6dcbd75bdf03ac1e',3,'bust',0,1800000000.0,'{"player":"Player 18","table":1,"seat":2}',NULL,'{"settings":{},"players":{"18":[{"name":"Player 18","table":1,"seat":2,"locked":false,"moves":0,"out":0},{"name":"Player 18","table":1,"seat":2,"locked":false,"moves":0,"out":2}]},"buttons":{}}');
INSERT INTO "tournament_steps" VALUES('d6fb7268443aedcb6dcbd75bdf03ac1e',4,'bust',0,1800000000.0,'{"player":"Player 15","table":1,"seat":3}',NULL,'{"settings":{},"players":{"15":[{"name":"Player 15","table":1,"seat":3,"locked":false,"moves":0,"out":0},{"name":"Player 15","table":1,"seat":3,"locked":false,"moves":0,"out":3}]},"buttons":{}}');
INSERT INTO "tournament_steps" VALUES('d6fb7268443aedcb6dcbd75bdf03ac1e',7,'balance',0,1800000000.0,'{"moves":1,"broken":0}','[{"entry":10,"from_table":2,"from_seat":6,"to_table":1,"to_seat":1,"reason":"balance","waits":false,"hands_before":0,"hands_after":4,"posts":null}]','{"settings":{},"players":{"10":[{"name":"Player 10","table":2,"seat":6,"locked":false,"moves":0,"out":0},{"name":"Player 10","table":1,"seat":1,"locked":false,"moves":1,"out":0}]},"buttons":{}}');
CREATE TABLE tournaments (
	id TEXT NOT NULL, 
	desk_key TEXT NOT NULL, 
	screen_key TEXT NOT NULL, 
	creator TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	entries INTEGER NOT NULL, 
	remaining INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	draft_version INTEGER NOT NULL, 
	draft TEXT, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_tournaments_desk_key UNIQUE (desk_key), 
	CONSTRAINT uq_tournaments_screen_key UNIQUE (screen_key)
);
INSERT INTO "tournaments" VALUES('d6fb7268443aedcb6dcbd75bdf03ac1e','6c173cff66892e5ef798d37b12a12176','d37bf8e9cc277130391c5d6666a3af51','559713246d01bf219f1146fa5ad47dbc',7,'Poker night',18,15,1800000000.0,1800000000.0,6,NULL,'{"format":1,"last_entry":18,"settings":{"name":"Poker night","seats":9,"policy":"tda"},"players":{"1":{"name":"Player 1","table":2,"seat":7,"locked":false,"moves":0,"out":0},"2":{"name":"Player 2","table":2,"seat":1,"locked":false,"moves":0,"out":0},"3":{"name":"Player 3","table":1,"seat":5,"locked":false,"moves":0,"out":0},"4":{"name":"Player 4","table":2,"seat":8,"locked":false,"moves":0,"out":0},"5":{"name":"Player 5","table":1,"seat":7,"locked":false,"moves":0,"out":0},"6":{"name":"Player 6","table":2,"seat":2,"locked":false,"moves":0,"out":0},"7":{"name":"Player 7","table":1,"seat":8,"locked":false,"moves":0,"out":0},"8":{"name":"Player 8","table":2,"seat":9,"locked":false,"moves":0,"out":0},"9":{"name":"Player 9","table":2,"seat":3,"locked":false,"moves":0,"out":0},"10":{"name":"Player 10","table":1,"seat":1,"locked":false,"moves":1,"out":0},"11":{"name":"Player 11","table":2,"seat":5,"locked":false,"moves":0,"out":0},"12":{"name":"Player 12","table":1,"seat":9,"locked":false,"moves":0,"out":0},"13":{"name":"Player 13","table":2,"seat":4,"locked":false,"moves":0,"out":0},"14":{"name":"Player 14","table":1,"seat":4,"locked":false,"moves":0,"out":0},"15":{"name":"Player 15","table":1,"seat":3,"locked":false,"moves":0,"out":3},"16":{"name":"Player 16","table":1,"seat":6,"locked":false,"moves":0,"out":0},"17":{"name":"Player 17","table":1,"seat":1,"locked":false,"moves":0,"out":1},"18":{"name":"Player 18","table":1,"seat":2,"locked":false,"moves":0,"out":2}},"buttons":{}}');
CREATE TABLE uploads (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	content BLOB NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "uploads" VALUES('81621e26c94339b9','',X'6E616D652C7375622C7375625F6A612C7370656369616C0A4D6F702C53706C617420426F6D622CE3839DE382A4E383B3E38388E382BBE383B3E382B5E383BC2C42616C6C6572',1800000000.0);
INSERT INTO "uploads" VALUES('48004e37355bf2d0','',X'6E616D652C7375622C7370656369616C0A4E65772C537072696E6B6C65722C42616C6C65720A',1800000000.0);
CREATE TABLE weapons (
	revision_id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	name_ja TEXT NOT NULL, 
	weapon_class TEXT NOT NULL, 
	main TEXT NOT NULL, 
	sub TEXT NOT NULL, 
	special TEXT NOT NULL, 
	reskin_of TEXT NOT NULL, 
	retired BOOLEAN NOT NULL, picture TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (revision_id, position), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',0,'52-gal','.52 Gal','.52ガロン','Shooter','52-gal','point-sensor','baller','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',1,'52-gal-deco','.52 Gal Deco','.52ガロンデコ','Shooter','52-gal','curling-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',2,'kensa-52-gal','Kensa .52 Gal','.52ガロンベッチュー','Shooter','52-gal','splash-wall','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',3,'96-gal','.96 Gal','.96ガロン','Shooter','96-gal','sprinkler','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',4,'96-gal-deco','.96 Gal Deco','.96ガロンデコ','Shooter','96-gal','splash-wall','splashdown','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',5,'aerospray-mg','Aerospray MG','プロモデラーMG','Shooter','aerospray-mg','suction-bomb','curling-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',6,'aerospray-pg','Aerospray PG','プロモデラーPG','Shooter','aerospray-mg','burst-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',7,'aerospray-rg','Aerospray RG','プロモデラーRG','Shooter','aerospray-mg','sprinkler','baller','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',8,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','Shooter','h-3-nozzlenose','point-sensor','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',9,'cherry-h-3-nozzlenose','Cherry H-3 Nozzlenose','H3リールガンチェリー','Shooter','h-3-nozzlenose','splash-wall','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',10,'h-3-nozzlenose-d','H-3 Nozzlenose D','H3リールガンD','Shooter','h-3-nozzlenose','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',11,'jet-squelcher','Jet Squelcher','ジェットスイーパー','Shooter','jet-squelcher','toxic-mist','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',12,'custom-jet-squelcher','Custom Jet Squelcher','ジェットスイーパーカスタム','Shooter','jet-squelcher','burst-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',13,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','Shooter','l-3-nozzlenose','curling-bomb','baller','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',14,'kensa-l-3-nozzlenose','Kensa L-3 Nozzlenose','L3リールガンベッチュー','Shooter','l-3-nozzlenose','splash-wall','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',15,'l-3-nozzlenose-d','L-3 Nozzlenose D','L3リールガンD','Shooter','l-3-nozzlenose','burst-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',16,'n-zap-85','N-ZAP ''85','N-ZAP85','Shooter','n-zap-85','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',17,'n-zap-83','N-ZAP ''83','N-ZAP83','Shooter','n-zap-85','sprinkler','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',18,'n-zap-89','N-ZAP ''89','N-ZAP89','Shooter','n-zap-85','autobomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',19,'splash-o-matic','Splash-o-matic','シャープマーカー','Shooter','splash-o-matic','toxic-mist','inkjet','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',20,'neo-splash-o-matic','Neo Splash-o-matic','シャープマーカーネオ','Shooter','splash-o-matic','burst-bomb','suction-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',21,'splattershot','Splattershot','スプラシューター','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',22,'kensa-splattershot','Kensa Splattershot','スプラシューターベッチュー','Shooter','splattershot','suction-bomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',23,'tentatek-splattershot','Tentatek Splattershot','スプラシューターコラボ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',24,'hero-shot-replica','Hero Shot Replica','ヒーローシューター レプリカ','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',25,'octo-shot-replica','Octo Shot Replica','オクタシューター レプリカ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',26,'splattershot-jr','Splattershot Jr.','わかばシューター','Shooter','splattershot-jr','splat-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',27,'custom-splattershot-jr','Custom Splattershot Jr.','もみじシューター','Shooter','splattershot-jr','autobomb','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',28,'kensa-splattershot-jr','Kensa Splattershot Jr.','おちばシューター','Shooter','splattershot-jr','torpedo','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',29,'splattershot-pro','Splattershot Pro','プライムシューター','Shooter','splattershot-pro','point-sensor','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',30,'forge-splattershot-pro','Forge Splattershot Pro','プライムシューターコラボ','Shooter','splattershot-pro','suction-bomb','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',31,'kensa-splattershot-pro','Kensa Splattershot Pro','プライムシューターベッチュー','Shooter','splattershot-pro','splat-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',32,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','Shooter','sploosh-o-matic','curling-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',33,'neo-sploosh-o-matic','Neo Sploosh-o-matic','ボールドマーカーネオ','Shooter','sploosh-o-matic','squid-beakon','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',34,'sploosh-o-matic-7','Sploosh-o-matic 7','ボールドマーカー7','Shooter','sploosh-o-matic','splat-bomb','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('b38bb9e87ea16c0f',35,'squeezer','Squeezer','ボトルガイザー','Shooter','squeezer','splash-wall','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',0,'52-gal','.52 Gal','.52ガロン','Shooter','52-gal','point-sensor','baller','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',1,'52-gal-deco','.52 Gal Deco','.52ガロンデコ','Shooter','52-gal','curling-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',2,'kensa-52-gal','Kensa .52 Gal','.52ガロンベッチュー','Shooter','52-gal','splash-wall','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',3,'96-gal','.96 Gal','.96ガロン','Shooter','96-gal','sprinkler','ink-armor','',0,'7ab73e3ca55f741abc6898b723ff0bea');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',4,'96-gal-deco','.96 Gal Deco','.96ガロンデコ','Shooter','96-gal','splash-wall','splashdown','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',5,'aerospray-mg','Aerospray MG','プロモデラーMG','Shooter','aerospray-mg','suction-bomb','curling-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',6,'aerospray-pg','Aerospray PG','プロモデラーPG','Shooter','aerospray-mg','burst-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',7,'aerospray-rg','Aerospray RG','プロモデラーRG','Shooter','aerospray-mg','sprinkler','baller','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',8,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','Shooter','h-3-nozzlenose','point-sensor','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',9,'cherry-h-3-nozzlenose','Cherry H-3 Nozzlenose','H3リールガンチェリー','Shooter','h-3-nozzlenose','splash-wall','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',10,'h-3-nozzlenose-d','H-3 Nozzlenose D','H3リールガンD','Shooter','h-3-nozzlenose','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',11,'jet-squelcher','Jet Squelcher','ジェットスイーパー','Shooter','jet-squelcher','toxic-mist','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',12,'custom-jet-squelcher','Custom Jet Squelcher','ジェットスイーパーカスタム','Shooter','jet-squelcher','burst-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',13,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','Shooter','l-3-nozzlenose','curling-bomb','baller','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',14,'kensa-l-3-nozzlenose','Kensa L-3 Nozzlenose','L3リールガンベッチュー','Shooter','l-3-nozzlenose','splash-wall','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',15,'l-3-nozzlenose-d','L-3 Nozzlenose D','L3リールガンD','Shooter','l-3-nozzlenose','burst-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',16,'n-zap-85','N-ZAP ''85','N-ZAP85','Shooter','n-zap-85','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',17,'n-zap-83','N-ZAP ''83','N-ZAP83','Shooter','n-zap-85','sprinkler','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',18,'n-zap-89','N-ZAP ''89','N-ZAP89','Shooter','n-zap-85','autobomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',19,'splash-o-matic','Splash-o-matic','シャープマーカー','Shooter','splash-o-matic','toxic-mist','inkjet','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',20,'neo-splash-o-matic','Neo Splash-o-matic','シャープマーカーネオ','Shooter','splash-o-matic','burst-bomb','suction-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',21,'splattershot','Splattershot','スプラシューター','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',22,'kensa-splattershot','Kensa Splattershot','スプラシューターベッチュー','Shooter','splattershot','suction-bomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',23,'tentatek-splattershot','Tentatek Splattershot','スプラシューターコラボ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',24,'hero-shot-replica','Hero Shot Replica','ヒーローシューター レプリカ','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',25,'octo-shot-replica','Octo Shot Replica','オクタシューター レプリカ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',26,'splattershot-jr','Splattershot Jr.','わかばシューター','Shooter','splattershot-jr','splat-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',27,'custom-splattershot-jr','Custom Splattershot Jr.','もみじシューター','Shooter','splattershot-jr','autobomb','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',28,'kensa-splattershot-jr','Kensa Splattershot Jr.','おちばシューター','Shooter','splattershot-jr','torpedo','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',29,'splattershot-pro','Splattershot Pro','プライムシューター','Shooter','splattershot-pro','point-sensor','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',30,'forge-splattershot-pro','Forge Splattershot Pro','プライムシューターコラボ','Shooter','splattershot-pro','suction-bomb','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',31,'kensa-splattershot-pro','Kensa Splattershot Pro','プライムシューターベッチュー','Shooter','splattershot-pro','splat-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',32,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','Shooter','sploosh-o-matic','curling-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',33,'neo-sploosh-o-matic','Neo Sploosh-o-matic','ボールドマーカーネオ','Shooter','sploosh-o-matic','squid-beakon','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',34,'sploosh-o-matic-7','Sploosh-o-matic 7','ボールドマーカー7','Shooter','sploosh-o-matic','splat-bomb','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('811cabdcfa139df4',35,'squeezer','Squeezer','ボトルガイザー','Shooter','squeezer','splash-wall','sting-ray','',0,'');
CREATE INDEX ix_games_player_mode_created_at ON games (player, mode, created_at);
CREATE INDEX ix_games_status_updated_at ON games (status, updated_at);
CREATE INDEX ix_counters_expires_at ON counters (expires_at);
CREATE INDEX ix_submissions_created_at ON submissions (created_at);
CREATE INDEX ix_games_challenge_id_created_at ON games (challenge_id, created_at);
CREATE INDEX ix_games_guest_created_at ON games (guest, created_at);
CREATE INDEX ix_nicknames_updated_at ON nicknames (updated_at);
CREATE INDEX ix_tournaments_creator ON tournaments (creator);
CREATE INDEX ix_tournament_steps_tournament_id_undone_number ON tournament_steps (tournament_id, undone, number);
CREATE INDEX ix_games_of_player ON games (player, status, created_at);
CREATE INDEX ix_games_of_guest ON games (guest, status, created_at) WHERE guest IS NOT NULL;
CREATE INDEX ix_games_in_challenges ON games (player, created_at) WHERE challenge_id IS NOT NULL;
CREATE INDEX ix_games_to_count ON games (created_at) WHERE counted_version <> version AND NOT practice;
CREATE INDEX ix_ladder_progress_level_stars ON ladder_progress (level, stars);
CREATE INDEX ix_games_in_series ON games (series, player) WHERE series IS NOT NULL;
CREATE INDEX ix_daily_attempts_ranking ON daily_attempts (day, shortfall, over_par, moves, finished_at);
CREATE INDEX ix_rooms_creator ON rooms (creator);
CREATE INDEX ix_rooms_host ON rooms (host);
CREATE INDEX ix_rooms_updated_at ON rooms (updated_at);
CREATE INDEX ix_room_players_player ON room_players (player);
CREATE INDEX ix_devices_player ON devices (player);
CREATE INDEX ix_link_codes_expires_at ON link_codes (expires_at);
CREATE INDEX ix_link_codes_player ON link_codes (player);
CREATE INDEX ix_games_finished_by_player ON games (player, updated_at) WHERE status = 'over';
CREATE INDEX ix_games_finished_by_guest ON games (guest, updated_at) WHERE status = 'over' AND guest IS NOT NULL;
CREATE INDEX ix_games_unfinished_by_player ON games (player, updated_at) WHERE status = 'playing';
CREATE INDEX ix_games_challenges_by_move ON games (player, updated_at) WHERE challenge_id IS NOT NULL;
CREATE INDEX ix_cancellations_created_at ON cancellations (created_at);
CREATE INDEX ix_runs_player_created_at ON runs (player, created_at);
COMMIT;
