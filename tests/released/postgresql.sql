SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.admin_log (
    id bigint NOT NULL,
    admin text NOT NULL,
    action text NOT NULL,
    detail text NOT NULL,
    "time" double precision NOT NULL
);
CREATE SEQUENCE public.admin_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.admin_log_id_seq OWNED BY public.admin_log.id;
CREATE TABLE public.admins (
    fingerprint text NOT NULL,
    public_key text NOT NULL,
    comment text NOT NULL,
    "time" double precision NOT NULL
);
CREATE TABLE public.bans (
    target text NOT NULL,
    label text NOT NULL,
    reason text NOT NULL,
    until double precision,
    admin text NOT NULL,
    "time" double precision NOT NULL
);
CREATE TABLE public.bests (
    player text NOT NULL,
    board text NOT NULL,
    name text NOT NULL,
    guest boolean NOT NULL,
    ms bigint NOT NULL,
    steps bigint NOT NULL,
    run_id bigint NOT NULL
);
CREATE TABLE public.daily_attempts (
    day date NOT NULL,
    fingerprint text NOT NULL,
    "time" double precision NOT NULL
);
CREATE TABLE public.guest_usage (
    id integer NOT NULL,
    runs bigint NOT NULL,
    bytes bigint NOT NULL
);
CREATE TABLE public.map_names (
    name text NOT NULL,
    version integer NOT NULL,
    removed boolean NOT NULL
);
CREATE TABLE public.map_versions (
    name text NOT NULL,
    version integer NOT NULL,
    digest text NOT NULL,
    format text NOT NULL,
    admin text NOT NULL,
    "time" double precision NOT NULL
);
CREATE TABLE public.maps (
    digest text NOT NULL,
    title text NOT NULL,
    width integer NOT NULL,
    height integer NOT NULL,
    par integer,
    is_dungeon boolean NOT NULL,
    packed bytea NOT NULL
);
CREATE TABLE public.mazehall_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.mutes (
    target text NOT NULL,
    until double precision NOT NULL
);
CREATE TABLE public.players (
    id bigint NOT NULL,
    fingerprint text NOT NULL,
    name text NOT NULL,
    folded_name text NOT NULL,
    chosen boolean NOT NULL,
    settings json NOT NULL,
    kept boolean NOT NULL,
    "time" double precision NOT NULL
);
CREATE SEQUENCE public.players_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.players_id_seq OWNED BY public.players.id;
CREATE TABLE public.private_rounds (
    run_id bigint NOT NULL,
    code text NOT NULL
);
CREATE TABLE public.runs (
    id bigint NOT NULL,
    token text NOT NULL,
    digest text NOT NULL,
    map_name text NOT NULL,
    view text NOT NULL,
    mode text,
    day date,
    ms bigint NOT NULL,
    steps bigint NOT NULL,
    previous_ms bigint,
    worth double precision,
    rules integer NOT NULL,
    checksum text NOT NULL,
    "time" double precision NOT NULL,
    entrants json NOT NULL,
    recording bytea NOT NULL
);
CREATE SEQUENCE public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;
CREATE TABLE public.secrets (
    name text NOT NULL,
    value bytea NOT NULL
);
CREATE TABLE public.tallies (
    player text NOT NULL,
    mode text NOT NULL,
    name text NOT NULL,
    guest boolean NOT NULL,
    wins integer NOT NULL,
    rounds integer NOT NULL,
    last_win bigint NOT NULL
);
ALTER TABLE ONLY public.admin_log ALTER COLUMN id SET DEFAULT nextval('public.admin_log_id_seq'::regclass);
ALTER TABLE ONLY public.players ALTER COLUMN id SET DEFAULT nextval('public.players_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
INSERT INTO public.admin_log VALUES (1, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'upload', 'crypt version 1', 1798714271.8124118);
INSERT INTO public.admin_log VALUES (2, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'upload', 'crypt version 2', 1798714272.3055444);
INSERT INTO public.admin_log VALUES (3, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'upload', 'crypt version 3', 1798714272.7922819);
INSERT INTO public.admin_log VALUES (4, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'upload', 'twin version 1', 1798714273.7583086);
INSERT INTO public.admin_log VALUES (5, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'upload', 'gates version 1', 1798714274.2332432);
INSERT INTO public.admin_log VALUES (6, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'upload', 'gone version 1', 1798714274.7231402);
INSERT INTO public.admin_log VALUES (7, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'remove', 'gone', 1798714534.1369832);
INSERT INTO public.admin_log VALUES (8, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'ban', 'cy (SHA256:cykkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk) for good spam', 1798714534.1434276);
INSERT INTO public.admin_log VALUES (9, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'ban', '198.51.100.0/24 for good', 1798714534.148409);
INSERT INTO public.admin_log VALUES (10, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'mute', 'dee until 2218-08-20 10:55 UTC', 1798714534.1543016);
INSERT INTO public.admins VALUES ('SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', '', '', 0);
INSERT INTO public.bans VALUES ('SHA256:cykkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'cy', 'spam', NULL, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714534.1414526);
INSERT INTO public.bans VALUES ('198.51.100.0/24', '198.51.100.0/24', '', NULL, 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714534.147033);
INSERT INTO public.bests VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'dungeon 67cea4d8d7cad2744e16c2b2336427ba37c740d2812041616f097cd9f3c77310', 'ada', false, 300, 2, 1);
INSERT INTO public.bests VALUES ('SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'dungeon f183e4d08592cfea2a3bbaa1e5c50e73a4bbfd03d458af1060fa05bedeb33de4', 'bob', false, 900, 6, 2);
INSERT INTO public.bests VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'dungeon 7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'ada', false, 1321, 8, 3);
INSERT INTO public.bests VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'dungeon c590e1e938b7b77b899c18007ad3dce49756d195ba471076d816649176770834', 'ada', false, 450, 3, 5);
INSERT INTO public.bests VALUES ('SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'dungeon b82dfc34e61167f3051abb0c464953f810aee6c1e1d0176e186af8cb2090a18b', 'bob', false, 150, 1, 6);
INSERT INTO public.bests VALUES ('SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'dungeon 7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'bob', false, 1800, 12, 7);
INSERT INTO public.bests VALUES ('guest eve', 'maze 7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'eve', true, 1478, 6, 8);
INSERT INTO public.bests VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'maze 309e4f5bbb4a7dba03def95c5599f2765ec37546cdde66fab5daf3a37ebe95a4', 'ada', false, 2450, 11, 10);
INSERT INTO public.bests VALUES ('guest eve', 'maze 309e4f5bbb4a7dba03def95c5599f2765ec37546cdde66fab5daf3a37ebe95a4', 'eve', true, 2250, 11, 12);
INSERT INTO public.bests VALUES ('guest eve', 'dungeon 0afeb4fee3fa45268afdb821ec6f451084a75605ebcde6fe0ed00ee0f811b5e0', 'eve', true, 6717, 43, 13);
INSERT INTO public.bests VALUES ('SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'maze 2b09571d39ee09930afec5f0e03d443f0251e0fa808108f94b880f884665900e', 'bob', false, 3550, 19, 14);
INSERT INTO public.bests VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'maze 9469dd8ded93facd2c0cd1af642697a848482ad26af10555a1dd3264acc20bbf', 'ada', false, 7700, 36, 15);
INSERT INTO public.bests VALUES ('guest eve', 'dungeon 84c948c59e945f45f94eb932a77b6c5fe036417e598fa05928a0c7609e46bc61', 'eve', true, 22350, 149, 16);
INSERT INTO public.bests VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'daily 2026-12-29', 'ada', false, 11417, 54, 17);
INSERT INTO public.bests VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'daily 2026-12-30', 'ada', false, 14361, 69, 18);
INSERT INTO public.bests VALUES ('SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'daily 2026-12-30', 'bob', false, 14759, 69, 20);
INSERT INTO public.daily_attempts VALUES ('2026-12-29', 'SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714306.1331768);
INSERT INTO public.daily_attempts VALUES ('2026-12-30', 'SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714313.4795253);
INSERT INTO public.daily_attempts VALUES ('2026-12-30', 'SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714330.4932353);
INSERT INTO public.daily_attempts VALUES ('2026-12-30', 'SHA256:cykkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714336.336919);
INSERT INTO public.guest_usage VALUES (1, 5, 1786);
INSERT INTO public.map_names VALUES ('crypt', 3, false);
INSERT INTO public.map_names VALUES ('twin', 1, false);
INSERT INTO public.map_names VALUES ('gates', 1, false);
INSERT INTO public.map_names VALUES ('gone', 1, true);
INSERT INTO public.map_versions VALUES ('crypt', 1, '67cea4d8d7cad2744e16c2b2336427ba37c740d2812041616f097cd9f3c77310', 'dungeon', 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714271.8124118);
INSERT INTO public.map_versions VALUES ('crypt', 2, 'f183e4d08592cfea2a3bbaa1e5c50e73a4bbfd03d458af1060fa05bedeb33de4', 'dungeon', 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714272.3055444);
INSERT INTO public.map_versions VALUES ('crypt', 3, '7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'dungeon', 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714272.7922819);
INSERT INTO public.map_versions VALUES ('twin', 1, 'f183e4d08592cfea2a3bbaa1e5c50e73a4bbfd03d458af1060fa05bedeb33de4', 'dungeon', 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714273.7583086);
INSERT INTO public.map_versions VALUES ('gates', 1, 'c590e1e938b7b77b899c18007ad3dce49756d195ba471076d816649176770834', 'edge-maze', 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714274.2332432);
INSERT INTO public.map_versions VALUES ('gone', 1, 'b82dfc34e61167f3051abb0c464953f810aee6c1e1d0176e186af8cb2090a18b', 'dungeon', 'SHA256:adminkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 1798714274.7231402);
INSERT INTO public.maps VALUES ('67cea4d8d7cad2744e16c2b2336427ba37c740d2812041616f097cd9f3c77310', 'The Crypt', 5, 3, 2, true, '\x789cab562acf4c29c950b25230d55150ca48cd4ccf2801728c819c82c42220cb08c82ac92cc94905b295423252159c8b2a0b4a9480a289a52519f920254a205e517e7931901dada40c0220116505053b08032c120b6415972416818c8f069a6a0412484b4ccecc4b078a18d472858241a0a02884c100058c100a00a35127b8');
INSERT INTO public.maps VALUES ('f183e4d08592cfea2a3bbaa1e5c50e73a4bbfd03d458af1060fa05bedeb33de4', 'The Cript', 7, 4, 6, true, '\x789cab562acf4c29c950b25230d75150ca48cd4ccf2801724c809c82c42220cb0cc82ac92cc94905b295423252159c8b320b4a9480a289a52519f920254a205e517e7931901dada40c01203165050565053b181308204ca8825820bbb824b108645fb4918e821148202d3139332f1d286250cb150a058eac20141a2020282002136340028c0ca80000a8be2cf1');
INSERT INTO public.maps VALUES ('7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'The Crypt, é', 7, 4, 6, true, '\x789cab562acf4c29c950b25230d75150ca48cd4ccf2801724c809c82c42220cb0cc82ac92cc94905b295423252159c8b2a0b4a7414624a0d0c522d9580b289a52519f920a54a8929892081a2fcf26220375a4919024062ca0a0aca0a7630261040985005b1407671496211c8ea68231d052390405a6272665e3a50c4a0962b140a1c59412834404050400426c6800418195001006dbc3042');
INSERT INTO public.maps VALUES ('c590e1e938b7b77b899c18007ad3dce49756d195ba471076d816649176770834', '', 3, 3, 3, false, '\x789cab562acf4c29c950b25230d65150ca48cd4ccf2881720a128ba0ac92cc929c54205b4909c8492c2dc9c82f82f18af2cb8b81ece85820bbb824b108a439da5047c110249096989c99970e1431a8e57264647548600910bac200018c0c0012291e8a');
INSERT INTO public.maps VALUES ('b82dfc34e61167f3051abb0c464953f810aee6c1e1d0176e186af8cb2090a18b', '', 4, 3, 1, true, '\x789cab562acf4c29c950b25230d15150ca48cd4ccf2801728c819c82c42220cb10c82ac92cc94905b29594809cc4d2928cfc2218af28bfbc18c88e565206029080b2821d8406f163818ce292c4229091d1463a0a462081b4c4e4ccbc74a088412d572808048a82290630600493006a1a2342');
INSERT INTO public.maps VALUES ('309e4f5bbb4a7dba03def95c5599f2765ec37546cdde66fab5daf3a37ebe95a4', 'First Steps', 4, 3, 11, false, '\x789cab562acf4c29c950b25230d15150ca48cd4ccf2801728c819c82c42220cbd010c82cc92cc949057294dc328b8a4b14824b520b8a9580e289a52519f920554a205e517e7931901d1d0b6417972416810c8a066a370609a4252667e6a503450c6ab91c05595d5d1c4552420204c51818181819a00000ec282336');
INSERT INTO public.maps VALUES ('0afeb4fee3fa45268afdb821ec6f451084a75605ebcde6fe0ed00ee0f811b5e0', 'The Cellar', 29, 10, 43, true, '\x789cbd513d6bc3301095c15d32c9e0ee425e83699b2ccd1012fa0732d453e8605a373298aa380a194afbdbfb4eb2b0ec504f25cf46f7f5eeee217dc973fd66945c8987c7b990aaaa0fca20babf43f459b670970bb8a6364d85403eab4a3c554d8312d2e5c9284d244951abcf47f87b994d8198997080d5f6133e036f44e83ddb3e22b89aaf88b51813b2704c16ae702ddde9870c45e6f960c20f30109987d20286be14a943c15af71afebea817308ea66ce941f6cbb95850e2bd7cad3f0ef444dfb36212db8870d359e7250478c58611626b3990169bd876917145965886cf6ed146c51de768498b1d63a99b4801e764fc806e4c7c21883192c1f82ddaa31ea120d7ce7ab89d84043fed0b904edf01bb2aa2ebaefb17fc0235278411');
INSERT INTO public.maps VALUES ('2b09571d39ee09930afec5f0e03d443f0251e0fa808108f94b880f884665900e', 'The Library: Lean on the Dead Ends', 9, 9, 19, false, '\x789cad8cb10ac2301445ad348b531fe40362e60e1674a85b20d2a5430a0e8238441b4d405a492345c47ff0937d413fc13b9d7bdfbdefc947d706cbd7accc19b7c65d6cf8999bf64845c4e0c2d5a0e15b6b58ed8e5efbc79ad54677acef58c0501addb24dd70e1cebfa1e6c1fc73c3adf8f03f2fe803c04ede3fffd2a67650ccefae4ba0b268bd74c008a8884c8060ab27b674b05a452985502a88204a8545000a40da482540d64c8526530c70e9e88981241714d55867d3af92a99fc4b1f47db33dd');
INSERT INTO public.maps VALUES ('9469dd8ded93facd2c0cd1af642697a848482ad26af10555a1dd3264acc20bbf', 'A Random Maze', 9, 7, 36, false, '\x789c6d8cb10ac23010869b218b530fee0142e62e4550743ba8dd84d8b508065b9b80b6d2460a8aefee65b677cbf7fdff711f3dfb2638bd57bb4c69d7face05962dcbd38e4ceb0d63f0e1deb2685295ed9be1a18ef6dd6a6eec2bb821dee968e3304fccf599790a768cafea3c53790c6ef6eafb8e93fcbbb220409e24c992905291626152c04341802424a149405e1416248dc0b202ee252f00a4600093c511cbf1fffc00939b2a50');
INSERT INTO public.maps VALUES ('84c948c59e945f45f94eb932a77b6c5fe036417e598fa05928a0c7609e46bc61', 'A Random Dungeon', 70, 20, 149, true, '\x789ced954d8bdb30108615702e3d59e01f30d85763764b21b487e2807f8029e4b4edc174d324d02625eb650fa5feedd5e873247f6cb20de4923759903ca3c7a377a4ec9ff465f7d86ed34fb0b8cb21ddae779b6d2b66ef71f6bb398ae1fd878f62dceeda9f6b314b97f0a5d93f1e7e41f5bcdfac0ffb54049be7767bc0dc1467c7c3cb93183fa4d94584c80c843a809114900aa6fa21196a52474850888f5031b0d42ecf307b8824585db8023c48af26453215c3d0ee6448d455c0d8862180ba9abc301dbd6a1ad1d9a4d188dd1db123cc76d1a2e7da9b4859af031a9fcb9922e1b3cfbab70579b55905a6edbaaec23273f985c19a647601833585c5e666d31975dc4876bf9872bd4fb43efdaf4e20017c4df103ea8b7f27f1d4f5eb7ac9d2718b9364db087a13643772829337c7e27483106708b634c5f2da5c9046d2fb6d58856ab5b74d1d7608f2ea80d681f703640fa726a9ef98bfb8915e6d24ac8ff3ab92ee0d1fb2b72afd26504f6d73c47f150f8b1cee17f8e447f37db7df8847777fdfad2ea3e50c359f8abae092e39ccf38e773bd52c54b868a3ca65ba8a2dc28c207d1aa12916a55c632c8e2c8e49944a615e17b856254626ba979cce298279252a9b5125a631e3389358b9538776b3d550ec8756a1284e868c024ac6e047e3a652226fd64d6d13053db2d8ad059c3ed344e4babfb141996a1d238cfe7046f5f6e7a5d6188e937d3deaad6d6daf744184bbaa90e49cd6367b57f786c78c8520365fd581d9c8f1334d58e8b51d49d998df7c5a32c47122bd7157d41e6612e4e999a94ccb7d45c724a89022ebd7511a5e863e0ae67d2a3d8761afbcb1e2552c7c01c048c99668e768d50ea20f18c6ed7679f8b49b19b6eba9266d72ee0a69baea47f150a2eb0');
INSERT INTO public.maps VALUES ('d17829b5ff03261d8cef468a7567220c683402f17e886d3739d11ca1aedbd43d', 'A Random Maze', 13, 11, 54, false, '\x789cb54db16a0241107561a7d06a474648796c65912287da58ddc25a0ab362272996787a078927e7062121653ec03fceacbd655e31f3de9bc79b6f7b6df7a9b1cba29c3d17b6a9db6393b22a459d632f7431179adaf45e8bb0aed8c4d3befb28d6f1abb672899fa9e972ce66d577d78bf0ddabf04b8a7deedae5eab2ccd621beb5a7a3782f3f23870270c31b2a041686bad201589143f241f3f4f6f4cb101454e0dd66b26259ba22cf3aa201effd56b4336304b118989856527237c1a989673424b120d399fc8b7c85a8cc3d266d8c48018d4183b41d3c847a7cfa3ffc015fdb3896');
INSERT INTO public.maps VALUES ('e36da2e566ceecace73301a51cde2bab186bf998a5bcbcb828e44a1ef38f8ae0', 'A Random Maze', 13, 11, 69, false, '\x789ca58d314b0431108513d834561b480abb25b5858b209cd50e64c5469893ed8e0383b777bba0b7b21739502c2c2dfdc7bef1171c380c99f7bd794c3ec271dce421dc54f5d54515867edc0d59a806bda619f27a0199c7fcdc0302550f69bf995eaafbf4de076cd25b1e26c905a1793a1ea0576be8434eb3dc5ac9e9ba166b9b9ec6fd0edee5e719694fda9e7f7f69433e46728d21f7a8305815e4bad8deb289b1edb0b3b0ad8b504ab9a56bd9fe51bcfbb1baf4e44988ad2e4863699a4e02ec18866bf08f3568240c9a7529ae5b16ecd996c8c9d3a9d34a9f98fb6ffd02a44639ee');
INSERT INTO public.maps VALUES ('cad13f514ef5f6e9c52e075162ec4b43e67105858a3b4c2b551b2df679dc6271', 'Open House', 7, 6, 20, false, '\x789cab562acf4c29c950b25230d75150ca48cd4ccf280172cc809c82c42220cbc800c82cc92cc949057294fc0b52f3143cf24b8b539580c289a52519f920454a205e517e7931901d1d0b641797241681cc8936d651300309a4252667e6a503450c6ab91c391b19391b59134402044402549c38a706aa3ab205a838b2464d1071e46ae06864640d100900c932a003460c11280000474128fe');
INSERT INTO public.maps VALUES ('ce4382777f79b126ab326b7b983e95f04da470551a4ccd18503d0469df6a83d2', 'A Random Dungeon', 30, 15, 31, true, '\x789ced52b16e8330147424b274c2523ec032ab15256a3bb44315243e0055624a3a580d05a4162ae2284355bebdcfe018e3c4a5ad94ad3780efdd717eef890f7a28b622a7f7e47ac108cdd322cb05b0e52db0775e4b6109475188d714080dc9232fb7d51b89f6659656250591ef455e492b95acae0e3b38af69f02da435088881016b461c4d43b44357076667460fd2f7e1e8f2578e937cdba1e9b843753b576f06c147475bd850153498cdb46c285116d6a63c5816d0cfc59837b5163dd45c75c4cc1837e813587682d7f27f5adf3172230b2ffcb92833a82c3eaf921184138da9cd9264e52305df0386343ca946c78a97ac30f635d0acfd5657f0ccbc31329ea7f8891a63c0d4a5ba022c359421588f8bba81e506e4b133db037705ef6f6a6cee22eeb73558ce19a07f5c16934b5ff005be9fcaa2');
INSERT INTO public.maps VALUES ('1f3fae07c7db81d704a423216de13885cf50af74cf3bedd459aede9469f54e4b', 'Knossos', 13, 13, 32, false, '\x789cb58ebf0e823010c6a981c5a935f700a43383ca60e2d426dd5cd88903f10f901830b486c1f8ee7e07fa085c2ed7df7777f97a6f3db6d7d0e863bacbb35437b7b66ec25f3dab0198ef81a10d8f1b843e75bdf7bdd7e855afd0f4bca1590dfde8c1e519ec4335b04b79c8e0c49d7b7569bb1aaded676d1522e12a54e2f895128d227126b6f348268e032a95d82962574464d5869913c58a899d8d053913c5c64a436e1aa734af70aa95221bc19a59c09a26673015f8950cac71c07c0f31ffee818a1608b184e9176eb337e9');
INSERT INTO public.mazehall_version VALUES ('4');
INSERT INTO public.mutes VALUES ('SHA256:deekkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 7846109734.152274);
INSERT INTO public.players VALUES (1, 'SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'ada', 'ada', true, '{}', true, 1798714271.9989576);
INSERT INTO public.players VALUES (2, 'SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'bob', 'bob', true, '{}', true, 1798714272.3701112);
INSERT INTO public.players VALUES (3, 'SHA256:cykkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'cy', 'cy', true, '{"view": "wide"}', true, 1798714336.3359265);
INSERT INTO public.players VALUES (4, 'SHA256:passerkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'calm-stoat534', 'calm-stoat534', false, '{}', false, 1798714336.348406);
INSERT INTO public.players VALUES (5, 'SHA256:halkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'hal', 'hal', true, '{}', true, 1798714336.3709815);
INSERT INTO public.players VALUES (6, 'SHA256:deekkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'dee', 'dee', true, '{}', true, 1798714336.3765683);
INSERT INTO public.private_rounds VALUES (21, 'SESAME');
INSERT INTO public.runs VALUES (1, '1efb3b7570513b2fa2e02d44ca514b2d', '67cea4d8d7cad2744e16c2b2336427ba37c740d2812041616f097cd9f3c77310', 'crypt', 'dungeon', NULL, NULL, 300, 2, NULL, NULL, 1, 'ba0f6a941861d642', 1798714272.1282897, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d431343230880500084901d9');
INSERT INTO public.runs VALUES (2, 'c6cd74c94cccf9eb85de32a8ab29538f', 'f183e4d08592cfea2a3bbaa1e5c50e73a4bbfd03d458af1060fa05bedeb33de4', 'crypt', 'dungeon', NULL, NULL, 900, 6, NULL, NULL, 1, 'ab42d4424df341e5', 1798714272.6528494, '[["bob", "SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d431343200128696962096019c65180b00528d05b9');
INSERT INTO public.runs VALUES (3, 'fcbc7e52d5033c8e32a0ad3937efe340', '7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'crypt', 'dungeon', NULL, NULL, 1321, 8, NULL, NULL, 1, '1b356767bbc43453', 1798714273.518772, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d231343736d131343336d631343230d43134b4b404b10ce02cc35800959d07ae');
INSERT INTO public.runs VALUES (4, '3f829b2d592156cf338384ff92b69ed5', 'f183e4d08592cfea2a3bbaa1e5c50e73a4bbfd03d458af1060fa05bedeb33de4', 'twin', 'dungeon', NULL, NULL, 951, 6, 900, NULL, 1, '147f72d68fcdc3c2', 1798714274.1037745, '[["bob", "SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d4313433b0d43134b404124606067096612c00539d05c5');
INSERT INTO public.runs VALUES (5, '07ca5d448e277507b43a70c0e26e4fbc', 'c590e1e938b7b77b899c18007ad3dce49756d195ba471076d816649176770834', 'gates', 'dungeon', NULL, NULL, 450, 3, NULL, NULL, 1, '80d4708fd9760d21', 1798714274.6446152, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d4313432001306b100137102c9');
INSERT INTO public.runs VALUES (6, '202a8d82393ac0b1c4a17aecf07f5365', 'b82dfc34e61167f3051abb0c464953f810aee6c1e1d0176e186af8cb2090a18b', 'gone', 'dungeon', NULL, NULL, 150, 1, NULL, NULL, 1, '148011d47d89a115', 1798714274.8352535, '[["bob", "SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b368c050001d300ea');
INSERT INTO public.runs VALUES (7, '60a287e0ad86b4f7681a811c7df4b08e', '7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'crypt', 'dungeon', NULL, NULL, 1800, 12, NULL, NULL, 1, '9fc099d9d92617d1', 1798714275.3488572, '[["bob", "SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d23134b4b4d0313432c0c63284128696962096019c65180b0054600b89');
INSERT INTO public.runs VALUES (8, '8a055c153983960d1882a8bf30760c27', '7e56a785b5a6d38d51e715bb095f68a28f89f56b5b07a509357c145c80642c31', 'crypt', 'maze', NULL, NULL, 1478, 6, NULL, 1799319076.3813338, 1, '05cdc3ef98f8d5fc', 1798714276.3813338, '[["eve", null, false, false]]', '\x789c8b36d531b7b4d431343230d43134313206b18c8142e62086010acf10a4321600f6b709e7');
INSERT INTO public.runs VALUES (9, '5b3c6d16b37fc74c1916ce1e62af6bc2', '309e4f5bbb4a7dba03def95c5599f2765ec37546cdde66fab5daf3a37ebe95a4', 'first-steps', 'maze', NULL, NULL, 3060, 11, NULL, NULL, 1, 'b8315b457f9e2068', 1798714280.6523528, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d731b7b4d0b1303082d01646287c734b4b1d432303031061889d0767180319e6280c03545e2c00b73115c9');
INSERT INTO public.runs VALUES (10, '15a079fbdb896137f0d2319311784398', '309e4f5bbb4a7dba03def95c5599f2765ec37546cdde66fab5daf3a37ebe95a4', 'first-steps', 'maze', NULL, NULL, 2450, 11, 3060, NULL, 1, 'b253c7804fdb45b9', 1798714283.0956116, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d731b7b400624b1d432303031061889d0767180319e6280c03545e2c00db7e10f3');
INSERT INTO public.runs VALUES (11, 'b52a2758b1d41b29b71ed00a7959f526', '309e4f5bbb4a7dba03def95c5599f2765ec37546cdde66fab5daf3a37ebe95a4', 'first-steps', 'maze', NULL, NULL, 2650, 11, 2450, NULL, 1, '4ee8513f2de05c02', 1798714285.0558493, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d731b7b4d0b1303002d3e696963a8646060620c2103b0fce300632cc511806a8bc58006c4c128d');
INSERT INTO public.runs VALUES (12, '924cd4bee12325db1d2317e90b8d4b50', '309e4f5bbb4a7dba03def95c5599f2765ec37546cdde66fab5daf3a37ebe95a4', 'first-steps', 'maze', NULL, NULL, 2250, 11, NULL, 2114074285.980222, 1, 'ed870dd0713e0635', 1798714285.980222, '[["eve", null, false, false]]', '\x789c8b36d1313432300011863ae69696983c38c318c830476118a0f2620152300f47');
INSERT INTO public.runs VALUES (13, '02bde977f1023972fbd2b0b6ecb76d6a', '0afeb4fee3fa45268afdb821ec6f451084a75605ebcde6fe0ed00ee0f811b5e0', 'cellar', 'dungeon', NULL, NULL, 6717, 43, NULL, 1799319088.8210292, 1, '46c250ba3ac08287', 1798714288.8210292, '[["eve", null, false, false]]', '\x789c8b36d4313433b00012260640c2cc04c405891919eb181a1918c00943542e8c30b4b4244502d3140c75382cc2a3c4106e943988651c0b0003fe289a');
INSERT INTO public.runs VALUES (14, '7b0b41a3a191af2575a607f6a37f4de0', '2b09571d39ee09930afec5f0e03d443f0251e0fa808108f94b880f884665900e', 'library', 'maze', NULL, NULL, 3550, 19, NULL, NULL, 1, 'f03a8dbf6a151f1c', 1798714289.7202368, '[["bob", "SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d1313432300011863ae69696701eaa109c610c6498a3300c3079f809b0da5800a17a1795');
INSERT INTO public.runs VALUES (15, '12e0a8b365c1befd15a9b0ecb1646c1d', '9469dd8ded93facd2c0cd1af642697a848482ad26af10555a1dd3264acc20bbf', 'random', 'maze', NULL, NULL, 7700, 36, NULL, NULL, 1, 'cad8963ed2462932', 1798714293.5579114, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d13134323040250c75cc2d2d410c6320c31c45c400bb303122a86610a315ce30c0d48fc5b506d8ad433505879960e15800ef4534d4');
INSERT INTO public.runs VALUES (16, '29928ee64701d7e75dfc1143f08db5c6', '84c948c59e945f45f94eb932a77b6c5fe036417e598fa05928a0c7609e46bc61', 'random', 'dungeon', NULL, NULL, 22350, 149, NULL, 1799319106.0882077, 1, '59071f88f47e3d28', 1798714306.0882077, '[["eve", null, false, false]]', '\x789c8b36d431343230c04200250c2d2d71c9c208a8129ca660538c620711dac8769f2186bd243997781f619a87c769c6945a698e6c0a1a978a5e20339249f4074e2524f808e13e1cc11e0b00af5d8c25');
INSERT INTO public.runs VALUES (17, '219d2ef466eb72d4dfe63e8fda9f5ee3', 'd17829b5ff03261d8cef468a7567220c683402f17e886d3739d11ca1aedbd43d', 'daily-2026-12-29', 'maze', NULL, '2026-12-29', 11417, 54, NULL, NULL, 1, 'd7b63fd847859956', 1798714313.4587939, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b363431d031343240238c75cc2dcd511860614320cf12bb3c5c0ace30c0e4a19a86c53a1ca610631da614a6080e4fe0310c8b8b09398d9cf04498190b00aa254e5f');
INSERT INTO public.runs VALUES (18, '800b2e2853838c9b48f502ad06b02586', 'e36da2e566ceecace73301a51cde2bab186bf998a5bcbcb828e44a1ef38f8ae0', 'daily-2026-12-30', 'maze', NULL, '2026-12-30', 14361, 69, NULL, NULL, 1, 'f1a58830aaf88046', 1798714320.6466491, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8bb634d2313432300011c63ae696e6208621906189c2804b11a3c60095c0d48b90836bc62b84c3181c36a31a80473541f790e46b825e2126540d0879078be1787c884baf412c00d0fe6210');
INSERT INTO public.runs VALUES (19, 'ddc7c6d2067bda3327b9f265618a49bc', 'e36da2e566ceecace73301a51cde2bab186bf998a5bcbcb828e44a1ef38f8ae0', 'daily-2026-12-30', 'maze', NULL, NULL, 14400, 69, NULL, NULL, 1, '663d591ee1547cec', 1798714330.478225, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36d131343330d031343230d631b73407310c810c4b14065c8a183506a804a65e841c5c335e211cc6e0b019d5003caa09ba87245f13f40a31a16a40c83b580cc7e3435c7a0d62016c5b61dd');
INSERT INTO public.runs VALUES (20, '36b361523b92037d2bbac6777e9ef342', 'e36da2e566ceecace73301a51cde2bab186bf998a5bcbcb828e44a1ef38f8ae0', 'daily-2026-12-30', 'maze', NULL, '2026-12-30', 14759, 69, NULL, NULL, 1, '3af3e4776a5a04ab', 1798714336.3214803, '[["bob", "SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false]]', '\x789c8b36b7d431b7b4d0b1303002d3e696963a8646060620c218c83307310c61c270065c8a183506a804a65e849c218a037009e1300687cd86043c45bc7b48f23541af1013aa0684bc83c5703c3ec4a5d7201600656a6558');
INSERT INTO public.runs VALUES (21, '985b27bffc72848aa3fff0d1ceeee52b', 'c590e1e938b7b77b899c18007ad3dce49756d195ba471076d816649176770834', 'gates', 'maze', 'race', NULL, 0, 0, NULL, NULL, 1, 'c60ab3ef4ec11864', 1798714354.034588, '[["hal", "SHA256:halkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, true], ["ivy", null, false, false]]', '\x789c7d4ecb0ac23010b4622f52cd2f949c3d246d9acdfa2be2216d1629d4073e41f1df6d6241b1ea1e766726bb33b9f1fda9a1039fa77296f2b5ddb58857050a9284b929a104280d62258d10605dee2a52088576128bd22a9002b433526b8512348030b9e2de6aebc87bed6d459e9f6bba78beb6d7c00f44aee50a50a2511a3103ad826e8ffe3b598b1bb2e77ab3f274b1bc8f07be86f1348c51e247143f090b64147ac0af8a26dfe0f777f612bace3e2ca3901e25bfed927f17aca77c3a75b96f7277f46391f5bcfa79ef9bd30757252fab');
INSERT INTO public.runs VALUES (22, 'a6b12972a65fd9d98481b2688ac64f15', '0afeb4fee3fa45268afdb821ec6f451084a75605ebcde6fe0ed00ee0f811b5e0', 'cellar', 'dungeon', 'race', NULL, 0, 0, NULL, 1798800762.5856636, 1, '85713c6c25805b00', 1798714362.5856636, '[["gil", null, false, true], ["Basalt", null, true, false], ["Cobble", null, true, false], ["Flint", null, true, false]]', '\x789c7592bb72c2400c4557ebc68f0693c68686719d624dfc22bf9249b1c632c30c810c045264f2ef91b426098150788f2ef74af2e323db1f3778c81e67f9fd2c7bb1af4499b13db6458ff8d0dba29c578dedbbb699e7b8acfaa2cc4d53d8baac4c89edb2c3aa47839d3188a66ff2bc2dd164dc6ad721f7dadb25727d5ae33bd7dd71bbc2dd96a50362c783694259d64d512fea7261e40ffbc62b15c41bb4a7f576c5e5d3f367a8f807e0ae3a48874a8713a52166d96386b1e80ec54e08c0b2020d291b4013a74aeb18023668521949078ac55a64901884dc4f7210723f0ec21054c910249970a495cfc11458f62598703000e7d04ea633718e2118df0e124a70c2b50c2454441a46acd2192a41b209827384208e29df71c4394f54051e7b635a3c9471da8b95186872cc864b925967a086f2eccfa083e48794039f815fc66f4aaf29b845c9258dbfbbf01bf57f01ad78e756bba0d1b5a6fe8589dbf87cf2e732c0f42f44e7bb8b064596e133fa0236273d58');
INSERT INTO public.runs VALUES (23, '4d44ec44565661a953f56932c828a7cf', 'cad13f514ef5f6e9c52e075162ec4b43e67105858a3b4c2b551b2df679dc6271', 'open-house', 'maze', 'race', NULL, 0, 0, NULL, NULL, 1, '3921241bad3512a2', 1798714377.2843654, '[["ada", "SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, true], ["eve", null, false, false], ["cy", "SHA256:cykkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false], ["Basalt", null, true, false]]', '\x789c75904d6f82401086592a316960b9d8f602c170f6200b0bdabf623cf0b13626da36dadaa44dff7b777646dd8a726077bedee79dfd49779f1bb54f9fc7d9649c6eeb777d4bdbbacbf295cc0ab592ab52cd5b29d4b4925929545b3445aeca2a9bca999cd57953b4a291326b44b72aab79d796a2ca52907aeb1468edea56417c58ab2f88b7f5b789f74a753a16b2cc852cf2aa9a8b4c94a6507f809f42df37aa3eac5f5f205c2c7239198be5f2f7de81ef6ee08fe01c0cc3514c8927737afc11633e7258622e0f3a66913be450700701a41dd70b20ab634efd89297b3e769d0e16c3198246cc06980df520356931d70bc9428c650ec2a4c112e61db9f16928d643c4f52353d6ee901420c9f0198220d017ccb948618181989c11d607379b315c8ce1ba1cbb7dece6e62948dc3773a63d398a0711728f9ae09f5377841528c190193b3b71d00861c37e89a8dc5ec94128b1c80df21384d9da843f8e71f48a0f6706f56a21994dac770ba88f044e14dfba07bdaa9df12f0c3ae7da65f6da476c9beadfc807bd0cbf4ab0e1b662d8fbf3cb763b6d0f59680bf9cfc5edddaffcf9ffc13f7bc93e39');
INSERT INTO public.runs VALUES (24, 'd3554be38b3633ccfb88244dd3675238', 'ce4382777f79b126ab326b7b983e95f04da470551a4ccd18503d0469df6a83d2', 'random', 'dungeon', 'tag', NULL, 0, 0, NULL, NULL, 1, '80ed64fe10695902', 1798714429.9809372, '[["bob", "SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false], ["fay", null, false, false], ["Basalt", null, true, true], ["Cobble", null, true, false]]', '\x789c5d56cb6e1b47109c470ebbb3977d5cf6713174ce41122951caaf18395022251870ec207ee410e4dfd355d543d931207339eceae94755f7fe73f5d7b78fe72f57bfbdbbf9f5ddd51fc73fede9eaf9bcdf3ddc1e0e8797c3e3d3cdedfdf169777bff74787a7cd89d1fef5eaef7a7e3fe707d777773dc3f3f9f6e1eeeae77a7ebfdfde3e9e5fef8b03bdd5ec1d5e7d319bebe1e5ff1f5fb87f3dff87afaf6e9f5fcf9138ebe9ccf273bbabdbf3157f6dfeefa71bfdff187e35744b4b7e78fe7e3f70f9f5ef1f5fdefff96807f29f33326fbeb430a0dbefd92db7ec6e99c721be214e7905213e282e7681f21e4dcce71aa26214d6612cd64b39f4219f06936650b71b0c394cc266e7148d1fc99eb944a1a66f7633f0d7149b10bb822a76ec4a7f96be31247b3490dae4ce36c37006e61c6916e6082c0732c30894b0e6d4f37482cf5abd984125764979a95263121700bc1104a0171c46ec26fc54a6181b80398a7d421095e0ac490b202353b9c5bbe1dcf03935b70d00cbaa91532958a44fc9bb96e9097fdb0a9ecb811954b1d22b37ad9dd080df9c164623040a68ec1e7dcf11cbe834c82bb6e6590da5506b1b8efa6fa6ee53b299f097d6330728d20ad5586449e561d6bd128aab471b668d5e8054d63964175882b2ac53ae4461c89dde0bd6858881c5b7669600cb8bc10e9bd7f43a622a017d018e538e31192b1a450400b33a88089750a89176ee43181b9d9fe076492959113bb4a64c2f1aa56a03a85c0c9d823329add44eec522209a4e8e4f4a25e1d452a1840c985aa5123a9eb35330115dd8a14931055e69c9b0de5605f496c1bb01ca30226876caa85f14b3b91e19341939a2c78eec1c290ecf6a6588d91a38c821e8d9b30ae84bb3a0b162d36a8f30b0278bb557eb1b470672df5a9f7451bb500314c9e21a407d4d8783901d740f8b3a0202278e89647568a3ac1363440b29ed4cd9a1a0ad5a18bca0b9f05cb130f899c080d18242b69a04b19d786e2d5f44f8c2d827af06d828c693cf145327681234368ecc1559afec9637adac5459a78249c101ba2592f5e2e02bde195623c4c8630585d61696ebcd80039716c12b9abbc19b480bf320cfea61aa8e2b4c65987d185132f34f8d88adb770d330a226ed910d32f65c746fa2a5da3ad61f025983732ed98835c74ed71f4884c79855cd5c4954481187fe40bf542ab215923b853dacd04eab20aa11a3c71e8a6287f83686de38fbca5079ab6271f01aae73ee392e3a4e3ad96c8d28e5e85321fad8c53cee39eab943fabaeb50d59efda3a4fa3a55eb3ef16a6083f2ea342d1e422e4e2129670a2e6e6b58996ab9662d01675f144382938f512e3f59b8862c8d55ce315a56df022ecb8b28b637516cd8ebeaf5e6c0d66994bda2d1f58cb1261af912705981f21cdad1e51c35e56c0eb86c7d8d2a924179072d0fc00b6166ef73b51dbc7e8de680e362903bcb7d00117d03188756c6d78c177a72384a982376f02a616a648229e83c4fbd5dabcf020c4f491ddbd1872d172bb810b5392ec3365ca05cacb6077d0540a98eecb5bcc511d056bc6f7bdf000dce6d4e4bb498337c2b89ad960ed7a37551934e3b6793d6196bec2eb0cd8b33f9db40f03730c5345cd2492dcfdf4ca2273378f997fad6e36d7649aaf09757afa1920fa21aeb70a4582eaf8c75ac428d9326d812ea0b06078d186f976ffeda437561526bf6216ad1b2e1b90fbf5067bc117ed38ce2b1e95cac45e947d15ddde6b4b58b27e7240a8860b2ab7a099edae46fa0ece3e2cab338eb0a12ce5f9126be4b22b1fa2a2045f46f75f2776bd4c995f41fc3bc6d11');
INSERT INTO public.runs VALUES (25, 'a668e599af346a1da02afa9f5c5885ad', '1f3fae07c7db81d704a423216de13885cf50af74cf3bedd459aede9469f54e4b', 'knossos', 'maze', 'minotaur', NULL, 0, 0, NULL, NULL, 1, 'f01e583936f2d7c1', 1798714533.9845219, '[["dee", "SHA256:deekkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", false, false], ["Basalt", null, true, false], ["Cobble", null, true, false], ["Flint", null, true, false]]', '\x789c7d58db8edc360c953dbe00850cbfc8f08b0507fbdc876c32bb9bf4578a3e4cb2b34580f482266d8116fdf792e790b26736498060b4346fa2c82352ffdefcf1e7c7f3a79b1f5edc7effe2e697d3efb2bab97d7afd743abf7c78fff0f8eecdede3c3cbe3e9f8eaf5abdbfbc7f3edeb376feede3fddbd3c3d3d1cdf3fbd7e777e7c3cdebd3d9d1fcf6f8ff76f9fee8ee7e3bb1b55f5dbe35975fdf2e1d7df3e9ffefc43697f7d38ff0ddae99fb3fefde97c7e94bf5f3d3cdcbf7d75bc7f73bc7fb8bf3be2c3e9b3faa4eb8fe7d35f1f7efd59fffcf1a7ffbe0be55fd5cbffa54a552bbf31d4fd5acd42ae9b11e450354aae96ba4d011c55ae2615ab86bd1ca9c188c6495595690a556b8ca25339eb2ec3835688d0a87a97ba1fe407cb4a572a98aba85cb2acdb4594c877f11b0c55078eb56e2298450d38ea7e86e0a81b50c1ce053b756c50c604234a9df54f615603465583930662a51baa479985d1349b738b86ab5787b3eea51e55aad5add531c14d5d0ecab06ab4842a5105f5d08c26d7806cbc71162735329d2c794855aec764a79595a10930bbd443e239aec62b3a0e7d0451ac64b883435a6a52218525b60477d45c950f9d32438e1c905beb61d60582ef3a4cb1aea6ba8f549bf4acedf0a2ee3c4157647c03e3653f3c8109a98673518e2a1a8f07d728d8f6a0bad25ea053a2fc4946cb10d10a614f4c93e9a95199343b3a66ab25079c0c9698511375b39398d6bec0b6f498606592b472339352110b3020db65490e3a0f8e6ed86f979913259fe04a15993ac23b5699479fea9879f487382f01475f47ab48dd593d19a7d46f5aa0596c1cfa39338042cd745d970b3dd3e5ca85e96d11f843979660bbafa725f84616d3a55b1b0c362423c660b458163cea2c9509db5ae58a018d55ca88723784e00212760a544dbf7804a1a4466767b1636ea9bc63282251480e790416407bdd32ab5b09010e1b269395501779b26aa2b2941e2cb6ba7562986b6c2f34f6aa11db8246a98fa212f16a0219cc71d10a668d4c35574b710539a2f5354a16656c549d11c186825d6232347b4171a86e8a718d25e592cb45492e8458f621cc8a3388ada8c88cd7b039aaf656b7d798a3bd6b86b9b96eb2c73911b329978b138bb1a61d8dab018e07b3bf3e9398fceb2e3d9600ace52af1a46db57d1d00a01b6dbae2b36c1918872ca533317e59f0779898668be16f87ac1e09c08ad786aa7a4244e0061c31311524cb051e192ad341cd2d97901b08a56a7b30cdb9ea9d19b5436087f699c506e818502272fc76b3b6c456f5cc2f54547c873d1f9ad9a3beb07c86855523fc910e2fc468b90382d9753083292f719699500c2c9068b86ef19575a9bb270e36840798d2ecdce903125363c5cb0e45a18a215337330d752c4f1411b28af5d98c95dd55028315af3859e96d63fb99aca613bb12c37e8356dbff109c1619e106b4448818ec2a521f0c9b032f344b9e04bd8a35132e0d383631461dc09afa3d2f34400645fa295da2fd10bc29c1cd09d887a19907111c697c0bc16f4e61e107bd165827013861460d267a10fdce9516c6b631ef4418c82e1940042fcfe03519bcf22f3e5d2900d8588d65bb17b439680d4bb547db5616d1ba5d89ab6ce2463f865ceda5ec7c156dbd944caa6163574a90184d07e84a6434ed8ef90638f80a85e670b27dcd9418be2971014f94084e42e98de69ffa9f9eefef0babf10bb4e7126bd9f926b18fe18e2f389ba5190f4df3cc68c9d9481bc8570fd94ed920450ede568a6a464b7e9117caec205e28d33799974bca1779d6e70a990093f6b948fbbd15209c61e7caa4d9449276d421707ab832a1e90668ea2191ad8a00f028e89d2f7ee3f71381adb1f0b5bb7d61d0b06a148575bf8f0cbb64d727ee40427b56bfad8b7f86d4b8a197ad03b1d12a94694cf7bc12333b753f6d32c9d360da89189a115b59912e92ebce678acaa78fc59ba4b5daab63eed9a24c25c187124e3dd949b62a29b45bc56d351589421bf7342a1e0b346ebffbf9c1ddb49d1877f9574d57bfd70ccfbe54d706d3359ff7a893f7b1bb5fabcec1e1219a1e7a8a541dbd5c76b4a1640c6999b4e99a36eef9e6a26fa34d5fd717aff8b2dd9293ddef0353792d0c6445c1643605c496e6c2a64b6903cea2a106548d3613ede546589bc52f290a28f3514b53bf54b91d44e956187ab48644b3ac2f01204a0b63f7b8b41253c69ca73a649462b6cf329bf0364cc474dd1904b4f14a455f4cd6aef1b2d65ecfa0c6c0d1b0a62047bbc16d3dae6656ef35881dfab14014727ee1e85a4e59020028294f1c8bcf49aa8db9a3d53d5b5e659f59b532d1fd445cb99c692f5f68fc59474f988d9469d08e6028dd18ef5c0cd9f63463e3b474b16bf00e15678cc81b047a6d6a3b003bab6565c73e1499b3061bbe976d582569616724f9b0522b202b94e78d6c376bd5d4712981804189a3a02028d2a8eda6d7156332907f159b6301356bc1329ab9e0d6d933db13c320bbb7372d7bfcb2e0f6eb3ee4bedac5d65ec7e28554bbd8d3443463bdc935d3951cf4ce267768d2c5f424e41a1984ef09678449bb99391bed125a935c46761fbf7c212731fbf455a7f27171a4ca003723d9a1e4b2da682b570369f3d5575b8dd712f357bfe6ebaf0341c9aac2c7c9691ba5272b2accdd79f71ddbb4d69663bd5fc9e336b8b7db68ba1fec7d88b6db874f40b184855d5f628bafbdefec917457a6ed6ee3f5afb3dd682d831d8e5ed6aa0c7d06e7234b173e7e89a0271914238fd55d56aa350f6ab6b3c753be702a3c591b2b631902d9da8b2d1f5a3014efdf7608736c0b7399a0ed879f55c3ffb9e5b2fd');
INSERT INTO public.secrets VALUES ('daily', '\x83934799f398b94862d75a48e6ae82108b4bc53cf54b180df799194419837586');
INSERT INTO public.secrets VALUES ('host-key', '\x2d2d2d2d2d424547494e204f50454e5353482050524956415445204b45592d2d2d2d2d0a6233426c626e4e7a614331725a586b74646a45414141414142473576626d554141414145626d39755a5141414141414141414142414141414d7741414141747a633267745a570a51794e5455784f5141414143446d5a4a6e4f7068647831645953584d6b62497454304c31714c4941666f436e45487a633142745a6d7845514141414968515171645a55454b6e0a575141414141747a633267745a5751794e5455784f5141414143446d5a4a6e4f7068647831645953584d6b62497454304c31714c4941666f436e45487a633142745a6d7845510a4141414542766f6d2b713677533772726b6139704b30714a2b6747634a32454b476544386b5a356e53554f2b654f64755a6b6d63366d4633485631684a6379527369315051760a576f7367422b674b6351664e7a5547316d6245524141414141414543417751460a2d2d2d2d2d454e44204f50454e5353482050524956415445204b45592d2d2d2d2d0a');
INSERT INTO public.tallies VALUES ('guest ivy', 'race', 'ivy', true, 0, 1, 0);
INSERT INTO public.tallies VALUES ('SHA256:halkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'race', 'hal', false, 1, 1, 21);
INSERT INTO public.tallies VALUES ('guest gil', 'race', 'gil', true, 1, 1, 22);
INSERT INTO public.tallies VALUES ('guest eve', 'race', 'eve', true, 0, 1, 0);
INSERT INTO public.tallies VALUES ('SHA256:cykkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'race', 'cy', false, 0, 1, 0);
INSERT INTO public.tallies VALUES ('SHA256:adakkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'race', 'ada', false, 1, 1, 23);
INSERT INTO public.tallies VALUES ('SHA256:bobkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'tag', 'bob', false, 0, 1, 0);
INSERT INTO public.tallies VALUES ('guest fay', 'tag', 'fay', true, 0, 1, 0);
INSERT INTO public.tallies VALUES ('SHA256:deekkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk', 'minotaur', 'dee', false, 0, 1, 0);
SELECT pg_catalog.setval('public.admin_log_id_seq', 10, true);
SELECT pg_catalog.setval('public.players_id_seq', 6, true);
SELECT pg_catalog.setval('public.runs_id_seq', 25, true);
ALTER TABLE ONLY public.admin_log
    ADD CONSTRAINT admin_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.admins
    ADD CONSTRAINT admins_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_pkey PRIMARY KEY (target);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (player, board);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY public.daily_attempts
    ADD CONSTRAINT daily_attempts_pkey PRIMARY KEY (day, fingerprint);
ALTER TABLE ONLY public.guest_usage
    ADD CONSTRAINT guest_usage_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.map_names
    ADD CONSTRAINT map_names_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.map_versions
    ADD CONSTRAINT map_versions_pkey PRIMARY KEY (name, version);
ALTER TABLE ONLY public.maps
    ADD CONSTRAINT maps_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.mazehall_version
    ADD CONSTRAINT mazehall_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.mutes
    ADD CONSTRAINT mutes_pkey PRIMARY KEY (target);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_fingerprint_key UNIQUE (fingerprint);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_folded_name_key UNIQUE (folded_name);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.private_rounds
    ADD CONSTRAINT private_rounds_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_token_key UNIQUE (token);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (player, mode);
CREATE INDEX bests_by_place ON public.bests USING btree (board, ms, steps, run_id);
CREATE INDEX map_versions_by_digest ON public.map_versions USING btree (digest);
CREATE INDEX players_by_kept ON public.players USING btree (kept, id);
CREATE INDEX runs_by_map ON public.runs USING btree (digest, worth);
CREATE INDEX runs_by_mode ON public.runs USING btree (mode, id);
CREATE INDEX runs_by_worth ON public.runs USING btree (worth, id);
CREATE INDEX tallies_by_place ON public.tallies USING btree (mode, wins DESC, rounds, last_win);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.map_versions
    ADD CONSTRAINT map_versions_digest_fkey FOREIGN KEY (digest) REFERENCES public.maps(digest);
ALTER TABLE ONLY public.private_rounds
    ADD CONSTRAINT private_rounds_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_digest_fkey FOREIGN KEY (digest) REFERENCES public.maps(digest);
