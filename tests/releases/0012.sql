BEGIN TRANSACTION;
CREATE TABLE admin_password (
	hash TEXT NOT NULL, 
	PRIMARY KEY (hash)
);
INSERT INTO "admin_password" VALUES('scrypt:32768:8:1$2QHE755dIWkeNyhh$58c383c27a776633034fbd6b635c675c519f0a6df9a22f562919a527050fba3710a7846debd24de0d16ae49f2b1bc4877bb1a5f348a19dbe220e8b7fe7fc6344');
CREATE TABLE admin_tokens (
	digest TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "admin_tokens" VALUES('8380a764c587be92af3f70fe06f5df45cbd146f9b05c213f69b7274cbddf1a31',1800604800.0);
INSERT INTO "admin_tokens" VALUES('169e625b23dfc3a7197857234ae5045c901418a4e49a6130ec8c58444463f836',1800604800.0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
CREATE TABLE counters (
	"key" TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "counters" VALUES('game:62658b7a139eb46c0deea4f7',11,1800003600.0);
INSERT INTO "counters" VALUES('sweep',11,1800086400.0);
INSERT INTO "counters" VALUES('tournaments:62658b7a139eb46c0deea4f7',1,1800003600.0);
INSERT INTO "counters" VALUES('tally',1,1800000000.0);
CREATE TABLE dailies (
	day TEXT NOT NULL, 
	roster_key TEXT NOT NULL, 
	revision_id TEXT NOT NULL, 
	board TEXT NOT NULL, 
	PRIMARY KEY (day), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key"), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "dailies" VALUES('2027-01-15','splatoon2','ece074c92c96195e','{"cards":["neo-sploosh-o-matic","forge-splattershot-pro","splash-o-matic","tentatek-splattershot","sploosh-o-matic","52-gal-deco","52-gal","l-3-nozzlenose","custom-jet-squelcher","hero-shot-replica","kensa-splattershot","splattershot"],"points":[[],[0],[0,0],[0,0,39],[55,0,0,0],[0,0,0,0,36],[0,0,0,0,0,55],[0,0,0,0,36,36,39],[0,0,0,0,0,39,0,0],[0,0,0,55,39,0,0,0,36],[39,36,0,55,0,0,0,0,0,55],[0,0,0,55,39,0,0,0,36,83,55]],"pairs":[[0,4],[1,10],[2,3],[5,8],[6,7],[9,11]],"target":291,"best_clear":291}');
CREATE TABLE daily_attempts (
	player TEXT NOT NULL, 
	day TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	target INTEGER NOT NULL, 
	shortfall INTEGER, 
	turns INTEGER, 
	finished_at DOUBLE, 
	PRIMARY KEY (player, day), 
	FOREIGN KEY(day) REFERENCES dailies (day)
);
INSERT INTO "daily_attempts" VALUES('658ffb9b11699ee8030038783daa6ff4','2027-01-15','9e3f828d2adb32cfaac966eb',291,73,5,1800000000.0);
CREATE TABLE daily_tallies (
	day TEXT NOT NULL, 
	shortfall INTEGER NOT NULL, 
	turns INTEGER NOT NULL, 
	players INTEGER NOT NULL, 
	PRIMARY KEY (day, shortfall, turns), 
	FOREIGN KEY(day) REFERENCES dailies (day)
);
INSERT INTO "daily_tallies" VALUES('2027-01-15',73,5,1);
CREATE TABLE day_tallies (
	day TEXT NOT NULL, 
	players INTEGER NOT NULL, 
	newcomers INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	finished INTEGER NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "day_tallies" VALUES('2027-01-15',2,2,10,3);
CREATE TABLE drafts (
	roster_key TEXT NOT NULL, 
	version TEXT NOT NULL, 
	roster TEXT NOT NULL, 
	PRIMARY KEY (roster_key), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key")
);
INSERT INTO "drafts" VALUES('splatoon2','75578f1120d931ee','{"name": "Splatoon 2", "name_ja": "スプラトゥーン2", "weapons": [{"key": "52-gal", "name": ".52 Gal", "main": "52-gal", "sub": "point-sensor", "special": "baller", "name_ja": "下書きのガロン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "52-gal-deco", "name": ".52 Gal Deco", "main": "52-gal", "sub": "curling-bomb", "special": "sting-ray", "name_ja": ".52ガロンデコ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-52-gal", "name": "Kensa .52 Gal", "main": "52-gal", "sub": "splash-wall", "special": "booyah-bomb", "name_ja": ".52ガロンベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "96-gal", "name": ".96 Gal", "main": "96-gal", "sub": "sprinkler", "special": "ink-armor", "name_ja": ".96ガロン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": "7ab73e3ca55f741abc6898b723ff0bea"}, {"key": "96-gal-deco", "name": ".96 Gal Deco", "main": "96-gal", "sub": "splash-wall", "special": "splashdown", "name_ja": ".96ガロンデコ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "aerospray-mg", "name": "Aerospray MG", "main": "aerospray-mg", "sub": "suction-bomb", "special": "curling-bomb-launcher", "name_ja": "プロモデラーMG", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "aerospray-pg", "name": "Aerospray PG", "main": "aerospray-mg", "sub": "burst-bomb", "special": "booyah-bomb", "name_ja": "プロモデラーPG", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "aerospray-rg", "name": "Aerospray RG", "main": "aerospray-mg", "sub": "sprinkler", "special": "baller", "name_ja": "プロモデラーRG", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "h-3-nozzlenose", "name": "H-3 Nozzlenose", "main": "h-3-nozzlenose", "sub": "point-sensor", "special": "tenta-missiles", "name_ja": "H3リールガン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "cherry-h-3-nozzlenose", "name": "Cherry H-3 Nozzlenose", "main": "h-3-nozzlenose", "sub": "splash-wall", "special": "bubble-blower", "name_ja": "H3リールガンチェリー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "h-3-nozzlenose-d", "name": "H-3 Nozzlenose D", "main": "h-3-nozzlenose", "sub": "suction-bomb", "special": "ink-armor", "name_ja": "H3リールガンD", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "jet-squelcher", "name": "Jet Squelcher", "main": "jet-squelcher", "sub": "toxic-mist", "special": "tenta-missiles", "name_ja": "ジェットスイーパー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "custom-jet-squelcher", "name": "Custom Jet Squelcher", "main": "jet-squelcher", "sub": "burst-bomb", "special": "sting-ray", "name_ja": "ジェットスイーパーカスタム", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "l-3-nozzlenose", "name": "L-3 Nozzlenose", "main": "l-3-nozzlenose", "sub": "curling-bomb", "special": "baller", "name_ja": "L3リールガン", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-l-3-nozzlenose", "name": "Kensa L-3 Nozzlenose", "main": "l-3-nozzlenose", "sub": "splash-wall", "special": "ultra-stamp", "name_ja": "L3リールガンベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "l-3-nozzlenose-d", "name": "L-3 Nozzlenose D", "main": "l-3-nozzlenose", "sub": "burst-bomb", "special": "inkjet", "name_ja": "L3リールガンD", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "n-zap-85", "name": "N-ZAP ''85", "main": "n-zap-85", "sub": "suction-bomb", "special": "ink-armor", "name_ja": "N-ZAP85", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "n-zap-83", "name": "N-ZAP ''83", "main": "n-zap-85", "sub": "sprinkler", "special": "ink-storm", "name_ja": "N-ZAP83", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "n-zap-89", "name": "N-ZAP ''89", "main": "n-zap-85", "sub": "autobomb", "special": "tenta-missiles", "name_ja": "N-ZAP89", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splash-o-matic", "name": "Splash-o-matic", "main": "splash-o-matic", "sub": "toxic-mist", "special": "inkjet", "name_ja": "シャープマーカー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "neo-splash-o-matic", "name": "Neo Splash-o-matic", "main": "splash-o-matic", "sub": "burst-bomb", "special": "suction-bomb-launcher", "name_ja": "シャープマーカーネオ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splattershot", "name": "Splattershot", "main": "splattershot", "sub": "burst-bomb", "special": "splashdown", "name_ja": "スプラシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-splattershot", "name": "Kensa Splattershot", "main": "splattershot", "sub": "suction-bomb", "special": "tenta-missiles", "name_ja": "スプラシューターベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "tentatek-splattershot", "name": "Tentatek Splattershot", "main": "splattershot", "sub": "splat-bomb", "special": "inkjet", "name_ja": "スプラシューターコラボ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "hero-shot-replica", "name": "Hero Shot Replica", "main": "splattershot", "sub": "burst-bomb", "special": "splashdown", "name_ja": "ヒーローシューター レプリカ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "octo-shot-replica", "name": "Octo Shot Replica", "main": "splattershot", "sub": "splat-bomb", "special": "inkjet", "name_ja": "オクタシューター レプリカ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splattershot-jr", "name": "Splattershot Jr.", "main": "splattershot-jr", "sub": "splat-bomb", "special": "ink-armor", "name_ja": "わかばシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "custom-splattershot-jr", "name": "Custom Splattershot Jr.", "main": "splattershot-jr", "sub": "autobomb", "special": "ink-storm", "name_ja": "もみじシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-splattershot-jr", "name": "Kensa Splattershot Jr.", "main": "splattershot-jr", "sub": "torpedo", "special": "bubble-blower", "name_ja": "おちばシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "splattershot-pro", "name": "Splattershot Pro", "main": "splattershot-pro", "sub": "point-sensor", "special": "ink-storm", "name_ja": "プライムシューター", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "forge-splattershot-pro", "name": "Forge Splattershot Pro", "main": "splattershot-pro", "sub": "suction-bomb", "special": "bubble-blower", "name_ja": "プライムシューターコラボ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "kensa-splattershot-pro", "name": "Kensa Splattershot Pro", "main": "splattershot-pro", "sub": "splat-bomb", "special": "booyah-bomb", "name_ja": "プライムシューターベッチュー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "sploosh-o-matic", "name": "Sploosh-o-matic", "main": "sploosh-o-matic", "sub": "curling-bomb", "special": "splashdown", "name_ja": "ボールドマーカー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "neo-sploosh-o-matic", "name": "Neo Sploosh-o-matic", "main": "sploosh-o-matic", "sub": "squid-beakon", "special": "tenta-missiles", "name_ja": "ボールドマーカーネオ", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "sploosh-o-matic-7", "name": "Sploosh-o-matic 7", "main": "sploosh-o-matic", "sub": "splat-bomb", "special": "ultra-stamp", "name_ja": "ボールドマーカー7", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}, {"key": "squeezer", "name": "Squeezer", "main": "squeezer", "sub": "splash-wall", "special": "sting-ray", "name_ja": "ボトルガイザー", "weapon_class": "Shooter", "reskin_of": "", "retired": false, "picture": ""}], "parts": {"main": [{"key": "52-gal", "name": ".52 Gal", "name_ja": ".52ガロン", "colour": "#fa4242", "glyph": "", "badge": "", "monogram": "52", "picture": "", "bonus": 0}, {"key": "96-gal", "name": ".96 Gal", "name_ja": ".96ガロン", "colour": "#7efca2", "glyph": "", "badge": "", "monogram": "96", "picture": "", "bonus": 0}, {"key": "aerospray-mg", "name": "Aerospray MG", "name_ja": "プロモデラーMG", "colour": "#ddaffd", "glyph": "", "badge": "", "monogram": "Aer", "picture": "", "bonus": 0}, {"key": "h-3-nozzlenose", "name": "H-3 Nozzlenose", "name_ja": "H3リールガン", "colour": "#fae342", "glyph": "", "badge": "", "monogram": "H3", "picture": "", "bonus": 0}, {"key": "jet-squelcher", "name": "Jet Squelcher", "name_ja": "ジェットスイーパー", "colour": "#7ee7fc", "glyph": "", "badge": "", "monogram": "Jet", "picture": "", "bonus": 0}, {"key": "l-3-nozzlenose", "name": "L-3 Nozzlenose", "name_ja": "L3リールガン", "colour": "#fdafd9", "glyph": "", "badge": "", "monogram": "L3", "picture": "", "bonus": 0}, {"key": "n-zap-85", "name": "N-ZAP ''85", "name_ja": "N-ZAP85", "colour": "#70fa42", "glyph": "", "badge": "", "monogram": "Zap", "picture": "", "bonus": 0}, {"key": "splash-o-matic", "name": "Splash-o-matic", "name_ja": "シャープマーカー", "colour": "#837efc", "glyph": "", "badge": "", "monogram": "SoM", "picture": "", "bonus": 0}, {"key": "splattershot", "name": "Splattershot", "name_ja": "スプラシューター", "colour": "#fdc9af", "glyph": "", "badge": "", "monogram": "Sho", "picture": "", "bonus": 0}, {"key": "splattershot-jr", "name": "Splattershot Jr.", "name_ja": "わかばシューター", "colour": "#42fab5", "glyph": "", "badge": "", "monogram": "Jr", "picture": "", "bonus": 0}, {"key": "splattershot-pro", "name": "Splattershot Pro", "name_ja": "プライムシューター", "colour": "#f17efc", "glyph": "", "badge": "", "monogram": "Pro", "picture": "", "bonus": 0}, {"key": "sploosh-o-matic", "name": "Sploosh-o-matic", "name_ja": "ボールドマーカー", "colour": "#edfdaf", "glyph": "", "badge": "", "monogram": "Oo", "picture": "", "bonus": 0}, {"key": "squeezer", "name": "Squeezer", "name_ja": "ボトルガイザー", "colour": "#429efa", "glyph": "", "badge": "", "monogram": "Sqz", "picture": "", "bonus": 0}], "sub": [{"key": "point-sensor", "name": "Point Sensor", "name_ja": "ポイントセンサー", "colour": "#4be37a", "glyph": "radar-sweep", "badge": "", "monogram": "PS", "picture": "", "bonus": 0}, {"key": "curling-bomb", "name": "Curling Bomb", "name_ja": "カーリングボム", "colour": "#a9e8ff", "glyph": "curling-stone", "badge": "", "monogram": "CB", "picture": "", "bonus": 0}, {"key": "splash-wall", "name": "Splash Wall", "name_ja": "スプラッシュシールド", "colour": "#c9cfdb", "glyph": "brick-wall", "badge": "", "monogram": "SW", "picture": "", "bonus": 0}, {"key": "sprinkler", "name": "Sprinkler", "name_ja": "スプリンクラー", "colour": "#4db8ff", "glyph": "water-fountain", "badge": "", "monogram": "Sp", "picture": "7ab73e3ca55f741abc6898b723ff0bea", "bonus": 0}, {"key": "suction-bomb", "name": "Suction Bomb", "name_ja": "キューバンボム", "colour": "#8f9bff", "glyph": "plunger", "badge": "", "monogram": "SB", "picture": "", "bonus": 0}, {"key": "burst-bomb", "name": "Burst Bomb", "name_ja": "クイックボム", "colour": "#ff7ad9", "glyph": "balloons", "badge": "", "monogram": "BB", "picture": "", "bonus": 0}, {"key": "toxic-mist", "name": "Toxic Mist", "name_ja": "ポイズンミスト", "colour": "#c79bff", "glyph": "poison-bottle", "badge": "", "monogram": "TM", "picture": "", "bonus": 0}, {"key": "autobomb", "name": "Autobomb", "name_ja": "ロボットボム", "colour": "#ffd93b", "glyph": "chicken", "badge": "", "monogram": "Au", "picture": "", "bonus": 0}, {"key": "splat-bomb", "name": "Splat Bomb", "name_ja": "スプラッシュボム", "colour": "#ff6b5e", "glyph": "unlit-bomb", "badge": "", "monogram": "Spl", "picture": "", "bonus": 0}, {"key": "torpedo", "name": "Torpedo", "name_ja": "トーピード", "colour": "#35dfc9", "glyph": "torpedo", "badge": "", "monogram": "To", "picture": "", "bonus": 0}, {"key": "squid-beakon", "name": "Squid Beakon", "name_ja": "ジャンプビーコン", "colour": "#c8f53c", "glyph": "radar-dish", "badge": "", "monogram": "Sq", "picture": "", "bonus": 0}], "special": [{"key": "baller", "name": "Baller", "name_ja": "イカスフィア", "colour": "#35dfc9", "glyph": "mesh-ball", "badge": "", "monogram": "Ba", "picture": "", "bonus": 0}, {"key": "sting-ray", "name": "Sting Ray", "name_ja": "ハイパープレッサー", "colour": "#fff3a1", "glyph": "laser-blast", "badge": "", "monogram": "SR", "picture": "", "bonus": 0}, {"key": "booyah-bomb", "name": "Booyah Bomb", "name_ja": "ナイスダマ", "colour": "#ffa53d", "glyph": "ball-glow", "badge": "", "monogram": "BB", "picture": "", "bonus": 0}, {"key": "ink-armor", "name": "Ink Armor", "name_ja": "インクアーマー", "colour": "#c9cfdb", "glyph": "chest-armor", "badge": "", "monogram": "IA", "picture": "", "bonus": 0}, {"key": "splashdown", "name": "Splashdown", "name_ja": "スーパーチャクチ", "colour": "#c79bff", "glyph": "impact-point", "badge": "", "monogram": "Sp", "picture": "", "bonus": 0}, {"key": "curling-bomb-launcher", "name": "Curling-Bomb Launcher", "name_ja": "カーリングボムピッチャー", "colour": "#a9e8ff", "glyph": "catapult", "badge": "curling-stone", "monogram": "CBL", "picture": "", "bonus": 0}, {"key": "tenta-missiles", "name": "Tenta Missiles", "name_ja": "マルチミサイル", "colour": "#4be37a", "glyph": "missile-swarm", "badge": "", "monogram": "TM", "picture": "", "bonus": 0}, {"key": "bubble-blower", "name": "Bubble Blower", "name_ja": "バブルランチャー", "colour": "#ffc2d6", "glyph": "bubbles", "badge": "", "monogram": "Bu", "picture": "", "bonus": 0}, {"key": "ultra-stamp", "name": "Ultra Stamp", "name_ja": "ウルトラハンコ", "colour": "#d2b48c", "glyph": "flat-hammer", "badge": "", "monogram": "US", "picture": "", "bonus": 0}, {"key": "inkjet", "name": "Inkjet", "name_ja": "ジェットパック", "colour": "#c8f53c", "glyph": "jetpack", "badge": "", "monogram": "In", "picture": "", "bonus": 0}, {"key": "ink-storm", "name": "Ink Storm", "name_ja": "アメフラシ", "colour": "#4db8ff", "glyph": "raining", "badge": "", "monogram": "IS", "picture": "", "bonus": 0}, {"key": "suction-bomb-launcher", "name": "Suction-Bomb Launcher", "name_ja": "キューバンボムピッチャー", "colour": "#8f9bff", "glyph": "catapult", "badge": "plunger", "monogram": "SBL", "picture": "", "bonus": 0}]}, "fixed_points": {"main": 55}, "words": {"sub": "Gadget"}}');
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
	updated_at DOUBLE NOT NULL, day TEXT, challenge_id TEXT, opponent TEXT, guest TEXT, rematch_id TEXT, waiting_for INTEGER, winner INTEGER, ranked BOOLEAN DEFAULT 0 NOT NULL, practice BOOLEAN DEFAULT 0 NOT NULL, absent_seat INTEGER, level INTEGER, names_only BOOLEAN DEFAULT 0 NOT NULL, of_draft BOOLEAN DEFAULT 0 NOT NULL, started_at DOUBLE, counted_version INTEGER DEFAULT '0' NOT NULL, counted_share INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(roster_key) REFERENCES rosters ("key"), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "games" VALUES('4800d6d963d2fc1be8b24f2d','658ffb9b11699ee8030038783daa6ff4','classic','splatoon2','ece074c92c96195e','{"cards":["52-gal","kensa-splattershot-pro","kensa-52-gal","splash-o-matic","octo-shot-replica","96-gal-deco","squeezer","l-3-nozzlenose-d"],"points":[[],[0],[55,39],[0,0,0],[0,36,0,39],[0,0,36,0,0],[0,0,36,0,0,36],[0,0,0,39,39,0,0]],"pairs":[[0,2],[1,4],[3,7],[5,6]],"target":166,"best_clear":166}','0 2 1 4 3 7 5 6','over',8,166,166,4,0,1800000000.0,1800000000.0,NULL,'65ce0d26b48e18c692013570',NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,8,100);
INSERT INTO "games" VALUES('3504e8cb155c2cbe37b6c494','658ffb9b11699ee8030038783daa6ff4','relaxed','splatoon2','ece074c92c96195e','{"cards":["neo-sploosh-o-matic","sploosh-o-matic-7","52-gal","forge-splattershot-pro","l-3-nozzlenose","aerospray-mg","h-3-nozzlenose-d","n-zap-85"],"points":[[],[55],[0,0],[0,0,0],[0,0,39,0],[0,0,0,36,0],[0,0,0,36,0,36],[0,0,0,36,0,36,93]],"pairs":[[0,1],[2,4],[3,5],[6,7]],"target":223,"best_clear":223}','0 1','playing',2,55,223,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,2,-1);
INSERT INTO "games" VALUES('2192c9da15f15c14c513d84c','658ffb9b11699ee8030038783daa6ff4','tactics','splatoon2','ece074c92c96195e','{"cards":["aerospray-rg","splattershot-pro","h-3-nozzlenose","n-zap-83","kensa-splattershot","forge-splattershot-pro","96-gal","h-3-nozzlenose-d"],"points":[[],[0],[0,36],[36,39,0],[0,0,39,0],[0,55,0,0,36],[36,0,0,36,0,0],[0,0,55,0,36,36,39]],"pairs":[[0,3],[1,5],[2,4],[6,7]],"target":169,"best_clear":169}','0 3 take','playing',3,36,169,1,1,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,3,-1);
INSERT INTO "games" VALUES('b10c67dded332987ca3a0b5e','658ffb9b11699ee8030038783daa6ff4','puzzle','splatoon2','ece074c92c96195e','{"cards":["n-zap-89","splattershot-pro","96-gal-deco","neo-sploosh-o-matic","96-gal","custom-splattershot-jr","cherry-h-3-nozzlenose","kensa-splattershot-jr"],"points":[[],[0],[0,0],[39,0,0],[0,0,55,0],[36,39,0,0,0],[0,0,36,0,0,0],[0,0,0,0,0,55,39]],"pairs":[[0,3],[1,5],[2,4],[6,7]],"target":172,"best_clear":172}','0 3 undo hint','playing',4,0,172,0,1,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,4,-1);
INSERT INTO "games" VALUES('9e3f828d2adb32cfaac966eb','658ffb9b11699ee8030038783daa6ff4','daily','splatoon2','ece074c92c96195e','{"cards":["forge-splattershot-pro","splattershot","tentatek-splattershot","52-gal","custom-jet-squelcher","52-gal-deco","l-3-nozzlenose","sploosh-o-matic","hero-shot-replica","neo-sploosh-o-matic","splash-o-matic","kensa-splattershot"],"points":[[],[0],[0,55],[0,0,0],[0,36,0,0],[0,0,0,55,39],[0,0,0,39,0,36],[0,39,0,0,0,36,36],[0,83,55,0,36,0,0,39],[0,0,0,0,0,0,0,55,0],[0,0,39,0,0,0,0,0,0,0],[36,55,55,0,0,0,0,0,55,39,0]],"pairs":[[0,11],[1,8],[2,10],[3,6],[4,5],[7,9]],"target":291,"best_clear":291}','0 11 take 1 2 take 3 5 take 4 8 take 6 7 take','over',15,218,291,5,0,1800000000.0,1800000000.0,'2027-01-15',NULL,NULL,NULL,NULL,NULL,NULL,1,0,NULL,NULL,0,0,1800000000.0,15,74);
INSERT INTO "games" VALUES('49303ad0a879a61c6acc248c','658ffb9b11699ee8030038783daa6ff4','versus','splatoon2','ece074c92c96195e','{"cards":["octo-shot-replica","splash-o-matic","sploosh-o-matic-7","l-3-nozzlenose-d","hero-shot-replica","tentatek-splattershot","kensa-52-gal","kensa-l-3-nozzlenose","sploosh-o-matic","splattershot","jet-squelcher","l-3-nozzlenose"],"points":[[],[39],[36,0],[39,39,0],[55,0,0,36],[83,39,36,39,55],[0,0,0,0,0,0],[0,0,39,55,0,0,36],[0,0,55,0,39,0,0,0],[55,0,0,36,83,55,0,0,39],[0,36,0,0,0,0,0,0,0,0],[0,0,0,55,0,0,0,55,36,0,0]],"pairs":[[0,5],[1,10],[2,8],[3,11],[4,9],[6,7]],"target":348,"best_clear":348}','0 1','playing',2,39,348,1,0,1800000000.0,1800000000.0,NULL,NULL,'hard',NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,2,-1);
INSERT INTO "games" VALUES('0953450b87f85b3f3fb63040','658ffb9b11699ee8030038783daa6ff4','versus','splatoon2','ece074c92c96195e','{"cards":["h-3-nozzlenose","kensa-splattershot","splattershot","forge-splattershot-pro","n-zap-89","custom-splattershot-jr","jet-squelcher","h-3-nozzlenose-d","kensa-splattershot-pro","n-zap-85","octo-shot-replica","tentatek-splattershot"],"points":[[],[39],[0,55],[0,36,0],[39,39,0,0],[0,0,0,0,36],[39,39,0,0,39,0],[55,36,0,36,0,0,0],[0,0,0,55,0,0,0,0],[0,36,0,36,55,0,0,93,0],[0,55,55,0,0,0,0,0,36,0],[0,55,55,0,0,0,0,0,36,0,83]],"pairs":[[0,6],[1,2],[3,8],[4,5],[7,9],[10,11]],"target":361,"best_clear":361}','0 1 resign:0','over',3,39,361,1,0,1800000000.0,1800000000.0,NULL,NULL,'friend','89818d996ee56fc479402657e75c3b4a',NULL,NULL,1,0,0,NULL,NULL,0,0,1800000000.0,3,10);
INSERT INTO "games" VALUES('932903e49bb9f73e230cec48','658ffb9b11699ee8030038783daa6ff4','classic','splatoon2','ece074c92c96195e','{"cards":["52-gal-deco","neo-splash-o-matic","octo-shot-replica","custom-jet-squelcher","splattershot-jr","52-gal","l-3-nozzlenose-d","splash-o-matic","aerospray-pg","aerospray-rg","l-3-nozzlenose","sploosh-o-matic-7"],"points":[[],[0],[0,0],[39,36,0],[0,0,36,0],[55,0,0,0,0],[0,36,39,36,0,0],[0,55,39,0,0,0,39],[0,36,0,36,0,0,36,0],[0,0,0,0,0,39,0,0,55],[36,0,0,0,0,39,55,0,0,39],[0,0,36,0,36,0,0,0,0,0,0]],"pairs":[[0,5],[1,3],[2,7],[4,11],[6,10],[8,9]],"target":276,"best_clear":276,"opening":[3,11]}','0 3','playing',2,39,276,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0,0,1800000000.0,2,-1);
INSERT INTO "games" VALUES('512c6ce2bbd4afea617abaa1','658ffb9b11699ee8030038783daa6ff4','puzzle','splatoon2','ece074c92c96195e','{"cards":["aerospray-mg","n-zap-85","l-3-nozzlenose","52-gal","splattershot","hero-shot-replica"],"points":[[],[36],[0,0],[0,0,39],[0,0,0,0],[0,0,0,0,83]],"pairs":[[0,1],[2,3],[4,5]],"target":158,"best_clear":158}','0 1','playing',2,36,158,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,1,0,0,1800000000.0,2,-1);
INSERT INTO "games" VALUES('01b9915cda3e154505fdc03f','658ffb9b11699ee8030038783daa6ff4','classic','splatoon2','ece074c92c96195e','{"cards":["forge-splattershot-pro","n-zap-83","sploosh-o-matic","kensa-splattershot-pro","splattershot","h-3-nozzlenose","kensa-splattershot","52-gal","l-3-nozzlenose","52-gal-deco","splattershot-pro","aerospray-pg"],"points":[[],[0],[0,0],[55,0,0],[0,0,39,0],[0,0,0,0,0],[36,0,0,0,55,39],[0,0,0,0,0,36,0],[0,0,36,0,0,0,0,39],[0,0,36,0,0,0,0,55,36],[55,39,0,55,0,36,0,36,0,0],[0,0,0,39,36,0,0,0,0,0,0]],"pairs":[[0,3],[1,10],[2,8],[4,11],[5,6],[7,9]],"target":260,"best_clear":260}','0 3','playing',2,55,260,1,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,1,0,1800000000.0,2,-1);
INSERT INTO "games" VALUES('9161667135bd0b2c6952e776','658ffb9b11699ee8030038783daa6ff4','puzzle','splatoon2','ece074c92c96195e','{"cards":["52-gal","kensa-splattershot-pro","kensa-52-gal","splash-o-matic","octo-shot-replica","96-gal-deco","squeezer","l-3-nozzlenose-d"],"points":[[],[0],[55,39],[0,0,0],[0,36,0,39],[0,0,36,0,0],[0,0,36,0,0,36],[0,0,0,39,39,0,0]],"pairs":[[0,2],[1,4],[3,7],[5,6]],"target":166,"best_clear":166}','','dealt',0,0,166,0,0,1800000000.0,1800000000.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,NULL,NULL,0,0,NULL,0,NULL);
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
INSERT INTO "ladder_progress" VALUES('658ffb9b11699ee8030038783daa6ff4',1,0,1,1800000000.0);
CREATE TABLE nicknames (
	player TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	folded TEXT NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (player), 
	CONSTRAINT uq_nicknames_id UNIQUE (id)
);
INSERT INTO "nicknames" VALUES('658ffb9b11699ee8030038783daa6ff4','4afa69e8c9b6447b7cc45f93','イカ <3','イカ<3',1800000000.0);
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
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',0,'52-gal','.52 Gal','.52ガロン','#fa4242','','','52','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',1,'96-gal','.96 Gal','.96ガロン','#7efca2','','','96','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',2,'aerospray-mg','Aerospray MG','プロモデラーMG','#ddaffd','','','Aer','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',3,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','#fae342','','','H3','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',4,'jet-squelcher','Jet Squelcher','ジェットスイーパー','#7ee7fc','','','Jet','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',5,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','#fdafd9','','','L3','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',6,'n-zap-85','N-ZAP ''85','N-ZAP85','#70fa42','','','Zap','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',7,'splash-o-matic','Splash-o-matic','シャープマーカー','#837efc','','','SoM','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',8,'splattershot','Splattershot','スプラシューター','#fdc9af','','','Sho','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',9,'splattershot-jr','Splattershot Jr.','わかばシューター','#42fab5','','','Jr','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',10,'splattershot-pro','Splattershot Pro','プライムシューター','#f17efc','','','Pro','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',11,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','#edfdaf','','','Oo','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','main',12,'squeezer','Squeezer','ボトルガイザー','#429efa','','','Sqz','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',0,'point-sensor','Point Sensor','ポイントセンサー','#4be37a','radar-sweep','','PS','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',1,'curling-bomb','Curling Bomb','カーリングボム','#a9e8ff','curling-stone','','CB','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',2,'splash-wall','Splash Wall','スプラッシュシールド','#c9cfdb','brick-wall','','SW','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',3,'sprinkler','Sprinkler','スプリンクラー','#4db8ff','water-fountain','','Sp','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',4,'suction-bomb','Suction Bomb','キューバンボム','#8f9bff','plunger','','SB','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',5,'burst-bomb','Burst Bomb','クイックボム','#ff7ad9','balloons','','BB','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',6,'toxic-mist','Toxic Mist','ポイズンミスト','#c79bff','poison-bottle','','TM','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',7,'autobomb','Autobomb','ロボットボム','#ffd93b','chicken','','Au','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',8,'splat-bomb','Splat Bomb','スプラッシュボム','#ff6b5e','unlit-bomb','','Spl','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',9,'torpedo','Torpedo','トーピード','#35dfc9','torpedo','','To','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','sub',10,'squid-beakon','Squid Beakon','ジャンプビーコン','#c8f53c','radar-dish','','Sq','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',0,'baller','Baller','イカスフィア','#35dfc9','mesh-ball','','Ba','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',1,'sting-ray','Sting Ray','ハイパープレッサー','#fff3a1','laser-blast','','SR','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',2,'booyah-bomb','Booyah Bomb','ナイスダマ','#ffa53d','ball-glow','','BB','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',3,'ink-armor','Ink Armor','インクアーマー','#c9cfdb','chest-armor','','IA','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',4,'splashdown','Splashdown','スーパーチャクチ','#c79bff','impact-point','','Sp','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',5,'curling-bomb-launcher','Curling-Bomb Launcher','カーリングボムピッチャー','#a9e8ff','catapult','curling-stone','CBL','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',6,'tenta-missiles','Tenta Missiles','マルチミサイル','#4be37a','missile-swarm','','TM','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',7,'bubble-blower','Bubble Blower','バブルランチャー','#ffc2d6','bubbles','','Bu','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',8,'ultra-stamp','Ultra Stamp','ウルトラハンコ','#d2b48c','flat-hammer','','US','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',9,'inkjet','Inkjet','ジェットパック','#c8f53c','jetpack','','In','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',10,'ink-storm','Ink Storm','アメフラシ','#4db8ff','raining','','IS','',0);
INSERT INTO "parts" VALUES('11694ad5bbfe1fac','special',11,'suction-bomb-launcher','Suction-Bomb Launcher','キューバンボムピッチャー','#8f9bff','catapult','plunger','SBL','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',0,'52-gal','.52 Gal','.52ガロン','#fa4242','','','52','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',1,'96-gal','.96 Gal','.96ガロン','#7efca2','','','96','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',2,'aerospray-mg','Aerospray MG','プロモデラーMG','#ddaffd','','','Aer','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',3,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','#fae342','','','H3','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',4,'jet-squelcher','Jet Squelcher','ジェットスイーパー','#7ee7fc','','','Jet','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',5,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','#fdafd9','','','L3','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',6,'n-zap-85','N-ZAP ''85','N-ZAP85','#70fa42','','','Zap','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',7,'splash-o-matic','Splash-o-matic','シャープマーカー','#837efc','','','SoM','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',8,'splattershot','Splattershot','スプラシューター','#fdc9af','','','Sho','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',9,'splattershot-jr','Splattershot Jr.','わかばシューター','#42fab5','','','Jr','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',10,'splattershot-pro','Splattershot Pro','プライムシューター','#f17efc','','','Pro','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',11,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','#edfdaf','','','Oo','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','main',12,'squeezer','Squeezer','ボトルガイザー','#429efa','','','Sqz','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',0,'point-sensor','Point Sensor','ポイントセンサー','#4be37a','radar-sweep','','PS','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',1,'curling-bomb','Curling Bomb','カーリングボム','#a9e8ff','curling-stone','','CB','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',2,'splash-wall','Splash Wall','スプラッシュシールド','#c9cfdb','brick-wall','','SW','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',3,'sprinkler','Sprinkler','スプリンクラー','#4db8ff','water-fountain','','Sp','7ab73e3ca55f741abc6898b723ff0bea',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',4,'suction-bomb','Suction Bomb','キューバンボム','#8f9bff','plunger','','SB','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',5,'burst-bomb','Burst Bomb','クイックボム','#ff7ad9','balloons','','BB','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',6,'toxic-mist','Toxic Mist','ポイズンミスト','#c79bff','poison-bottle','','TM','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',7,'autobomb','Autobomb','ロボットボム','#ffd93b','chicken','','Au','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',8,'splat-bomb','Splat Bomb','スプラッシュボム','#ff6b5e','unlit-bomb','','Spl','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',9,'torpedo','Torpedo','トーピード','#35dfc9','torpedo','','To','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','sub',10,'squid-beakon','Squid Beakon','ジャンプビーコン','#c8f53c','radar-dish','','Sq','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',0,'baller','Baller','イカスフィア','#35dfc9','mesh-ball','','Ba','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',1,'sting-ray','Sting Ray','ハイパープレッサー','#fff3a1','laser-blast','','SR','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',2,'booyah-bomb','Booyah Bomb','ナイスダマ','#ffa53d','ball-glow','','BB','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',3,'ink-armor','Ink Armor','インクアーマー','#c9cfdb','chest-armor','','IA','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',4,'splashdown','Splashdown','スーパーチャクチ','#c79bff','impact-point','','Sp','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',5,'curling-bomb-launcher','Curling-Bomb Launcher','カーリングボムピッチャー','#a9e8ff','catapult','curling-stone','CBL','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',6,'tenta-missiles','Tenta Missiles','マルチミサイル','#4be37a','missile-swarm','','TM','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',7,'bubble-blower','Bubble Blower','バブルランチャー','#ffc2d6','bubbles','','Bu','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',8,'ultra-stamp','Ultra Stamp','ウルトラハンコ','#d2b48c','flat-hammer','','US','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',9,'inkjet','Inkjet','ジェットパック','#c8f53c','jetpack','','In','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',10,'ink-storm','Ink Storm','アメフラシ','#4db8ff','raining','','IS','',0);
INSERT INTO "parts" VALUES('ece074c92c96195e','special',11,'suction-bomb-launcher','Suction-Bomb Launcher','キューバンボムピッチャー','#8f9bff','catapult','plunger','SBL','',0);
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
INSERT INTO "player_days" VALUES('89818d996ee56fc479402657e75c3b4a','2027-01-15');
INSERT INTO "player_days" VALUES('658ffb9b11699ee8030038783daa6ff4','2027-01-15');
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
INSERT INTO "revisions" VALUES('11694ad5bbfe1fac','splatoon2',1,'Splatoon 2','スプラトゥーン2','{}','',1800000000.0,'{}');
INSERT INTO "revisions" VALUES('ece074c92c96195e','splatoon2',2,'Splatoon 2','スプラトゥーン2','{"main": 55}','A picture and fixed points',1800000000.0,'{"sub": "Gadget"}');
CREATE TABLE rosters (
	"key" TEXT NOT NULL, 
	latest INTEGER NOT NULL, 
	offered BOOLEAN NOT NULL, 
	is_default BOOLEAN NOT NULL, hidden BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "rosters" VALUES('splatoon2',2,1,1,0);
CREATE TABLE share_tallies (
	revision_id TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	share INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	PRIMARY KEY (revision_id, mode, share), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id)
);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','classic',100,1);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','relaxed',-1,1);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','tactics',-1,1);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','puzzle',-1,1);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','daily',74,1);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','versus',-1,1);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','versus',10,1);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','classic',-1,2);
INSERT INTO "share_tallies" VALUES('ece074c92c96195e','ladder',-1,1);
CREATE TABLE submissions (
	token TEXT NOT NULL, 
	result TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (token)
);
INSERT INTO "submissions" VALUES('a5f38d8ff20d9c0dfa91a32bf996164041a65d3f915335acc3a41afd64c03a1e','',1800000000.0);
INSERT INTO "submissions" VALUES('17271e3be7c9c4203ea35fda40180c51ef51f7c5fffbe6d5da5509fd5ba6825d','',1800000000.0);
INSERT INTO "submissions" VALUES('2307827a96a28f58fe1a25dcedd0c20cc88090629fe71c2d75511becd37e3e11','',1800000000.0);
INSERT INTO "submissions" VALUES('7a55842fbd65c2e67c5ee93d562f686d0516a7094c06d74f4f61d8a1e4adfe22','',1800000000.0);
INSERT INTO "submissions" VALUES('515f2fff9181def3e6977fadf1c1fbde796da6204847c61c09f957914ff79bbf','',1800000000.0);
INSERT INTO "submissions" VALUES('127f9fad29d3ee3b394c3f9bd83b0d7c782c58702935b9c6a64cc46e8c5a7b9a','',1800000000.0);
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
INSERT INTO "tournament_steps" VALUES('8581230ecf899a8565c21ff503f07fc9',1,'draw',0,1800000000.0,'{"players":18,"tables":2}','[{"entry":2,"from_table":null,"from_seat":null,"to_table":1,"to_seat":1,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":7,"from_table":null,"from_seat":null,"to_table":1,"to_seat":2,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":3,"from_table":null,"from_seat":null,"to_table":1,"to_seat":3,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":12,"from_table":null,"from_seat":null,"to_table":1,"to_seat":4,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":6,"from_table":null,"from_seat":null,"to_table":1,"to_seat":5,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":13,"from_table":null,"from_seat":null,"to_table":1,"to_seat":6,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":5,"from_table":null,"from_seat":null,"to_table":1,"to_seat":7,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":16,"from_table":null,"from_seat":null,"to_table":1,"to_seat":8,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":14,"from_table":null,"from_seat":null,"to_table":1,"to_seat":9,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":18,"from_table":null,"from_seat":null,"to_table":2,"to_seat":1,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":17,"from_table":null,"from_seat":null,"to_table":2,"to_seat":2,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":1,"from_table":null,"from_seat":null,"to_table":2,"to_seat":3,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":9,"from_table":null,"from_seat":null,"to_table":2,"to_seat":4,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":4,"from_table":null,"from_seat":null,"to_table":2,"to_seat":5,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":11,"from_table":null,"from_seat":null,"to_table":2,"to_seat":6,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":10,"from_table":null,"from_seat":null,"to_table":2,"to_seat":7,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":15,"from_table":null,"from_seat":null,"to_table":2,"to_seat":8,"reason":"draw","waits":false,"hands_before":null,"hands_after":null},{"entry":8,"from_table":null,"from_seat":null,"to_table":2,"to_seat":9,"reason":"draw","waits":false,"hands_before":null,"hands_after":null}]','{"settings":{},"players":{},"buttons":{}}');
INSERT INTO "tournament_steps" VALUES('8581230ecf899a8565c21ff503f07fc9',2,'bust',0,1800000000.0,'{"player":"Player 2","table":1,"seat":1,"place":18}',NULL,'{"settings":{},"players":{"2":[{"name":"Player 2","table":1,"seat":1,"locked":false,"moves":0,"out":0},{"name":"Player 2","table":1,"seat":1,"locked":false,"moves":0,"out":1}]},"buttons":{"1":[1,null],"2":[6,null]}}');
INSERT INTO "tournament_steps" VALUES('8581230ecf899a8565c21ff503f07fc9',3,'bust',0,1800000000.0,'{"player":"Player 7","table":1,"seat":2,"place":17}',NULL,'{"settings":{},"players":{"7":[{"name":"Player 7","table":1,"seat":2,"locked":false,"moves":0,"out":0},{"name":"Player 7","table":1,"seat":2,"locked":false,"moves":0,"out":2}]},"buttons":{}}');
INSERT INTO "tournament_steps" VALUES('8581230ecf899a8565c21ff503f07fc9',4,'bust',0,1800000000.0,'{"player":"Player 3","table":1,"seat":3,"place":16}',NULL,'{"settings":{},"players":{"3":[{"name":"Player 3","table":1,"seat":3,"locked":false,"moves":0,"out":0},{"name":"Player 3","table":1,"seat":3,"locked":false,"moves":0,"out":3}]},"buttons":{}}');
INSERT INTO "tournament_steps" VALUES('8581230ecf899a8565c21ff503f07fc9',7,'balance',0,1800000000.0,'{"moves":1,"broken":0}','[{"entry":11,"from_table":2,"from_seat":6,"to_table":1,"to_seat":1,"reason":"balance","waits":false,"hands_before":0,"hands_after":4}]','{"settings":{},"players":{"11":[{"name":"Player 11","table":2,"seat":6,"locked":false,"moves":0,"out":0},{"name":"Player 11","table":1,"seat":1,"locked":false,"moves":1,"out":0}]},"buttons":{}}');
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
INSERT INTO "tournaments" VALUES('8581230ecf899a8565c21ff503f07fc9','92624e3e0d0ae3a1aa9c0ff433c6322a','dda6defa27787f47af0c65359ed5b205','5b1db87e90a689e1356363c6cf96be74',7,'Poker night',18,15,1800000000.0,1800000000.0,6,NULL,'{"format":1,"last_entry":18,"settings":{"name":"Poker night","seats":9,"policy":"tda"},"players":{"1":{"name":"Player 1","table":2,"seat":3,"locked":false,"moves":0,"out":0},"2":{"name":"Player 2","table":1,"seat":1,"locked":false,"moves":0,"out":1},"3":{"name":"Player 3","table":1,"seat":3,"locked":false,"moves":0,"out":3},"4":{"name":"Player 4","table":2,"seat":5,"locked":false,"moves":0,"out":0},"5":{"name":"Player 5","table":1,"seat":7,"locked":false,"moves":0,"out":0},"6":{"name":"Player 6","table":1,"seat":5,"locked":false,"moves":0,"out":0},"7":{"name":"Player 7","table":1,"seat":2,"locked":false,"moves":0,"out":2},"8":{"name":"Player 8","table":2,"seat":9,"locked":false,"moves":0,"out":0},"9":{"name":"Player 9","table":2,"seat":4,"locked":false,"moves":0,"out":0},"10":{"name":"Player 10","table":2,"seat":7,"locked":false,"moves":0,"out":0},"11":{"name":"Player 11","table":1,"seat":1,"locked":false,"moves":1,"out":0},"12":{"name":"Player 12","table":1,"seat":4,"locked":false,"moves":0,"out":0},"13":{"name":"Player 13","table":1,"seat":6,"locked":false,"moves":0,"out":0},"14":{"name":"Player 14","table":1,"seat":9,"locked":false,"moves":0,"out":0},"15":{"name":"Player 15","table":2,"seat":8,"locked":false,"moves":0,"out":0},"16":{"name":"Player 16","table":1,"seat":8,"locked":false,"moves":0,"out":0},"17":{"name":"Player 17","table":2,"seat":2,"locked":false,"moves":0,"out":0},"18":{"name":"Player 18","table":2,"seat":1,"locked":false,"moves":0,"out":0}},"buttons":{}}');
CREATE TABLE uploads (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	content BLOB NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "uploads" VALUES('67cb32472f65edbc','',X'6E616D652C7375622C7370656369616C0A4E65772C537072696E6B6C65722C42616C6C65720A',1800000000.0);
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
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',0,'52-gal','.52 Gal','.52ガロン','Shooter','52-gal','point-sensor','baller','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',1,'52-gal-deco','.52 Gal Deco','.52ガロンデコ','Shooter','52-gal','curling-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',2,'kensa-52-gal','Kensa .52 Gal','.52ガロンベッチュー','Shooter','52-gal','splash-wall','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',3,'96-gal','.96 Gal','.96ガロン','Shooter','96-gal','sprinkler','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',4,'96-gal-deco','.96 Gal Deco','.96ガロンデコ','Shooter','96-gal','splash-wall','splashdown','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',5,'aerospray-mg','Aerospray MG','プロモデラーMG','Shooter','aerospray-mg','suction-bomb','curling-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',6,'aerospray-pg','Aerospray PG','プロモデラーPG','Shooter','aerospray-mg','burst-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',7,'aerospray-rg','Aerospray RG','プロモデラーRG','Shooter','aerospray-mg','sprinkler','baller','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',8,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','Shooter','h-3-nozzlenose','point-sensor','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',9,'cherry-h-3-nozzlenose','Cherry H-3 Nozzlenose','H3リールガンチェリー','Shooter','h-3-nozzlenose','splash-wall','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',10,'h-3-nozzlenose-d','H-3 Nozzlenose D','H3リールガンD','Shooter','h-3-nozzlenose','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',11,'jet-squelcher','Jet Squelcher','ジェットスイーパー','Shooter','jet-squelcher','toxic-mist','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',12,'custom-jet-squelcher','Custom Jet Squelcher','ジェットスイーパーカスタム','Shooter','jet-squelcher','burst-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',13,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','Shooter','l-3-nozzlenose','curling-bomb','baller','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',14,'kensa-l-3-nozzlenose','Kensa L-3 Nozzlenose','L3リールガンベッチュー','Shooter','l-3-nozzlenose','splash-wall','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',15,'l-3-nozzlenose-d','L-3 Nozzlenose D','L3リールガンD','Shooter','l-3-nozzlenose','burst-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',16,'n-zap-85','N-ZAP ''85','N-ZAP85','Shooter','n-zap-85','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',17,'n-zap-83','N-ZAP ''83','N-ZAP83','Shooter','n-zap-85','sprinkler','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',18,'n-zap-89','N-ZAP ''89','N-ZAP89','Shooter','n-zap-85','autobomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',19,'splash-o-matic','Splash-o-matic','シャープマーカー','Shooter','splash-o-matic','toxic-mist','inkjet','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',20,'neo-splash-o-matic','Neo Splash-o-matic','シャープマーカーネオ','Shooter','splash-o-matic','burst-bomb','suction-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',21,'splattershot','Splattershot','スプラシューター','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',22,'kensa-splattershot','Kensa Splattershot','スプラシューターベッチュー','Shooter','splattershot','suction-bomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',23,'tentatek-splattershot','Tentatek Splattershot','スプラシューターコラボ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',24,'hero-shot-replica','Hero Shot Replica','ヒーローシューター レプリカ','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',25,'octo-shot-replica','Octo Shot Replica','オクタシューター レプリカ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',26,'splattershot-jr','Splattershot Jr.','わかばシューター','Shooter','splattershot-jr','splat-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',27,'custom-splattershot-jr','Custom Splattershot Jr.','もみじシューター','Shooter','splattershot-jr','autobomb','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',28,'kensa-splattershot-jr','Kensa Splattershot Jr.','おちばシューター','Shooter','splattershot-jr','torpedo','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',29,'splattershot-pro','Splattershot Pro','プライムシューター','Shooter','splattershot-pro','point-sensor','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',30,'forge-splattershot-pro','Forge Splattershot Pro','プライムシューターコラボ','Shooter','splattershot-pro','suction-bomb','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',31,'kensa-splattershot-pro','Kensa Splattershot Pro','プライムシューターベッチュー','Shooter','splattershot-pro','splat-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',32,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','Shooter','sploosh-o-matic','curling-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',33,'neo-sploosh-o-matic','Neo Sploosh-o-matic','ボールドマーカーネオ','Shooter','sploosh-o-matic','squid-beakon','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',34,'sploosh-o-matic-7','Sploosh-o-matic 7','ボールドマーカー7','Shooter','sploosh-o-matic','splat-bomb','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('11694ad5bbfe1fac',35,'squeezer','Squeezer','ボトルガイザー','Shooter','squeezer','splash-wall','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',0,'52-gal','.52 Gal','.52ガロン','Shooter','52-gal','point-sensor','baller','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',1,'52-gal-deco','.52 Gal Deco','.52ガロンデコ','Shooter','52-gal','curling-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',2,'kensa-52-gal','Kensa .52 Gal','.52ガロンベッチュー','Shooter','52-gal','splash-wall','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',3,'96-gal','.96 Gal','.96ガロン','Shooter','96-gal','sprinkler','ink-armor','',0,'7ab73e3ca55f741abc6898b723ff0bea');
INSERT INTO "weapons" VALUES('ece074c92c96195e',4,'96-gal-deco','.96 Gal Deco','.96ガロンデコ','Shooter','96-gal','splash-wall','splashdown','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',5,'aerospray-mg','Aerospray MG','プロモデラーMG','Shooter','aerospray-mg','suction-bomb','curling-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',6,'aerospray-pg','Aerospray PG','プロモデラーPG','Shooter','aerospray-mg','burst-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',7,'aerospray-rg','Aerospray RG','プロモデラーRG','Shooter','aerospray-mg','sprinkler','baller','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',8,'h-3-nozzlenose','H-3 Nozzlenose','H3リールガン','Shooter','h-3-nozzlenose','point-sensor','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',9,'cherry-h-3-nozzlenose','Cherry H-3 Nozzlenose','H3リールガンチェリー','Shooter','h-3-nozzlenose','splash-wall','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',10,'h-3-nozzlenose-d','H-3 Nozzlenose D','H3リールガンD','Shooter','h-3-nozzlenose','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',11,'jet-squelcher','Jet Squelcher','ジェットスイーパー','Shooter','jet-squelcher','toxic-mist','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',12,'custom-jet-squelcher','Custom Jet Squelcher','ジェットスイーパーカスタム','Shooter','jet-squelcher','burst-bomb','sting-ray','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',13,'l-3-nozzlenose','L-3 Nozzlenose','L3リールガン','Shooter','l-3-nozzlenose','curling-bomb','baller','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',14,'kensa-l-3-nozzlenose','Kensa L-3 Nozzlenose','L3リールガンベッチュー','Shooter','l-3-nozzlenose','splash-wall','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',15,'l-3-nozzlenose-d','L-3 Nozzlenose D','L3リールガンD','Shooter','l-3-nozzlenose','burst-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',16,'n-zap-85','N-ZAP ''85','N-ZAP85','Shooter','n-zap-85','suction-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',17,'n-zap-83','N-ZAP ''83','N-ZAP83','Shooter','n-zap-85','sprinkler','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',18,'n-zap-89','N-ZAP ''89','N-ZAP89','Shooter','n-zap-85','autobomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',19,'splash-o-matic','Splash-o-matic','シャープマーカー','Shooter','splash-o-matic','toxic-mist','inkjet','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',20,'neo-splash-o-matic','Neo Splash-o-matic','シャープマーカーネオ','Shooter','splash-o-matic','burst-bomb','suction-bomb-launcher','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',21,'splattershot','Splattershot','スプラシューター','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',22,'kensa-splattershot','Kensa Splattershot','スプラシューターベッチュー','Shooter','splattershot','suction-bomb','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',23,'tentatek-splattershot','Tentatek Splattershot','スプラシューターコラボ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',24,'hero-shot-replica','Hero Shot Replica','ヒーローシューター レプリカ','Shooter','splattershot','burst-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',25,'octo-shot-replica','Octo Shot Replica','オクタシューター レプリカ','Shooter','splattershot','splat-bomb','inkjet','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',26,'splattershot-jr','Splattershot Jr.','わかばシューター','Shooter','splattershot-jr','splat-bomb','ink-armor','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',27,'custom-splattershot-jr','Custom Splattershot Jr.','もみじシューター','Shooter','splattershot-jr','autobomb','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',28,'kensa-splattershot-jr','Kensa Splattershot Jr.','おちばシューター','Shooter','splattershot-jr','torpedo','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',29,'splattershot-pro','Splattershot Pro','プライムシューター','Shooter','splattershot-pro','point-sensor','ink-storm','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',30,'forge-splattershot-pro','Forge Splattershot Pro','プライムシューターコラボ','Shooter','splattershot-pro','suction-bomb','bubble-blower','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',31,'kensa-splattershot-pro','Kensa Splattershot Pro','プライムシューターベッチュー','Shooter','splattershot-pro','splat-bomb','booyah-bomb','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',32,'sploosh-o-matic','Sploosh-o-matic','ボールドマーカー','Shooter','sploosh-o-matic','curling-bomb','splashdown','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',33,'neo-sploosh-o-matic','Neo Sploosh-o-matic','ボールドマーカーネオ','Shooter','sploosh-o-matic','squid-beakon','tenta-missiles','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',34,'sploosh-o-matic-7','Sploosh-o-matic 7','ボールドマーカー7','Shooter','sploosh-o-matic','splat-bomb','ultra-stamp','',0,'');
INSERT INTO "weapons" VALUES('ece074c92c96195e',35,'squeezer','Squeezer','ボトルガイザー','Shooter','squeezer','splash-wall','sting-ray','',0,'');
CREATE INDEX ix_games_player_mode_created_at ON games (player, mode, created_at);
CREATE INDEX ix_games_status_updated_at ON games (status, updated_at);
CREATE INDEX ix_counters_expires_at ON counters (expires_at);
CREATE INDEX ix_submissions_created_at ON submissions (created_at);
CREATE INDEX ix_games_challenge_id_created_at ON games (challenge_id, created_at);
CREATE INDEX ix_games_guest_created_at ON games (guest, created_at);
CREATE INDEX ix_daily_attempts_ranking ON daily_attempts (day, shortfall, turns, finished_at);
CREATE INDEX ix_nicknames_updated_at ON nicknames (updated_at);
CREATE INDEX ix_tournaments_creator ON tournaments (creator);
CREATE INDEX ix_tournament_steps_tournament_id_undone_number ON tournament_steps (tournament_id, undone, number);
CREATE INDEX ix_games_of_player ON games (player, status, created_at);
CREATE INDEX ix_games_of_guest ON games (guest, status, created_at) WHERE guest IS NOT NULL;
CREATE INDEX ix_games_in_challenges ON games (player, created_at) WHERE challenge_id IS NOT NULL;
CREATE INDEX ix_games_to_count ON games (created_at) WHERE counted_version <> version AND NOT practice;
CREATE INDEX ix_ladder_progress_level_stars ON ladder_progress (level, stars);
COMMIT;
