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
CREATE FUNCTION public.callgate_lost_race() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN RAISE 'another Callgate call came first; this one reads again' USING ERRCODE = '40001'; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.callgate_api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision,
    revoked_at double precision,
    mac text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.callgate_approvals (
    id text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    intent text NOT NULL,
    fingerprint text NOT NULL,
    resource text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    state text NOT NULL,
    closed smallint NOT NULL,
    approver text NOT NULL,
    ttl double precision NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    decided_by text,
    decided_at double precision,
    execution_id text,
    plan_id text COLLATE pg_catalog."C",
    step_id text,
    request bytea NOT NULL,
    note bytea,
    likeness text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    needed text DEFAULT '[]'::text NOT NULL,
    agreed text DEFAULT '[]'::text NOT NULL,
    waits double precision DEFAULT 0 NOT NULL,
    runs smallint DEFAULT 0 NOT NULL,
    code text,
    replaces text,
    replaced_by text,
    fulfilled_by text,
    due_at double precision,
    mac text DEFAULT ''::text NOT NULL,
    CONSTRAINT callgate_approvals_check CHECK (((state = 'spent'::text) = (execution_id IS NOT NULL))),
    CONSTRAINT callgate_approvals_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'approved'::text, 'rejected'::text, 'spent'::text, 'expired'::text, 'withdrawn'::text, 'superseded'::text, 'void'::text])))
);
CREATE TABLE public.callgate_audit_events (
    id text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    version integer,
    system text,
    agent text,
    status text,
    code text,
    business_id text COLLATE pg_catalog."C",
    execution_id text,
    plan_id text,
    answered smallint NOT NULL,
    replayed smallint NOT NULL,
    attempt integer,
    duration bigint,
    detail text NOT NULL,
    mac text NOT NULL,
    link bigint,
    terms text,
    trace_id text,
    idempotency_key text
);
CREATE TABLE public.callgate_audit_inbox (
    id text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    version integer,
    system text,
    agent text,
    status text,
    code text,
    business_id text COLLATE pg_catalog."C",
    execution_id text,
    plan_id text,
    answered smallint NOT NULL,
    replayed smallint NOT NULL,
    attempt integer,
    duration bigint,
    detail text NOT NULL,
    terms text,
    trace_id text,
    idempotency_key text,
    mac text NOT NULL
);
CREATE TABLE public.callgate_audit_index (
    term bigint NOT NULL,
    period bigint NOT NULL,
    link bigint NOT NULL
);
CREATE TABLE public.callgate_audit_links (
    number bigint NOT NULL,
    events integer NOT NULL,
    digest text NOT NULL
);
CREATE TABLE public.callgate_breakers (
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    failures integer NOT NULL,
    open_until double precision
);
CREATE TABLE public.callgate_callers (
    tenant text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    calls bigint NOT NULL,
    last_at bigint NOT NULL
);
CREATE TABLE public.callgate_controls (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.callgate_counts (
    task text NOT NULL COLLATE pg_catalog."C",
    counter text NOT NULL COLLATE pg_catalog."C",
    counts text NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE public.callgate_executions (
    id text NOT NULL COLLATE pg_catalog."C",
    key bytea NOT NULL,
    generation integer NOT NULL,
    intent bytea NOT NULL,
    terms bytea NOT NULL,
    resource bytea NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    state text NOT NULL,
    attempt integer NOT NULL,
    downstream_key bytea NOT NULL,
    holding smallint NOT NULL,
    in_doubt smallint NOT NULL,
    doubted smallint NOT NULL,
    settle double precision NOT NULL,
    created_at double precision NOT NULL,
    first_sent_at double precision NOT NULL,
    started_at double precision NOT NULL,
    lease_until double precision NOT NULL,
    deadline double precision NOT NULL,
    ended_at double precision,
    updated_at double precision NOT NULL,
    due_at double precision NOT NULL,
    attention text,
    business_id text COLLATE pg_catalog."C",
    approval_id text,
    plan_id text COLLATE pg_catalog."C",
    step_id text COLLATE pg_catalog."C",
    undoes text,
    undone_by text,
    undo_intent text COLLATE pg_catalog."C",
    request bytea NOT NULL,
    outcome bytea,
    given bytea DEFAULT '\x'::bytea NOT NULL,
    likeness bytea DEFAULT '\x'::bytea NOT NULL,
    undo_likeness text COLLATE pg_catalog."C",
    gives_default smallint DEFAULT 0 NOT NULL,
    kind text DEFAULT 'proposal'::text NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    unheard smallint DEFAULT 0 NOT NULL,
    relied_on smallint DEFAULT 0 NOT NULL,
    straggles_until double precision,
    CONSTRAINT callgate_executions_check CHECK (((holding = 0) OR (state = 'PENDING'::text) OR (state = 'ACCEPTED'::text) OR (state = 'UNKNOWN'::text))),
    CONSTRAINT callgate_executions_check1 CHECK (((state = 'PENDING'::text) OR (state = 'UNKNOWN'::text) OR (outcome IS NOT NULL))),
    CONSTRAINT callgate_executions_state_check CHECK (((state = 'PENDING'::text) OR (state = 'SUCCEEDED'::text) OR (state = 'ACCEPTED'::text) OR (state = 'UNKNOWN'::text) OR (state = 'FAILED_RETRYABLE'::text) OR (state = 'FAILED_FINAL'::text) OR (state = 'COMPENSATED'::text)))
);
CREATE TABLE public.callgate_meta (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE public.callgate_migrations (
    version integer
);
CREATE TABLE public.callgate_names (
    task text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    detail text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.callgate_notices (
    receiver text NOT NULL COLLATE pg_catalog."C",
    link bigint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL,
    refusals integer NOT NULL,
    created_at double precision NOT NULL,
    due_at double precision NOT NULL
);
CREATE TABLE public.callgate_places (
    name text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    holder text NOT NULL COLLATE pg_catalog."C",
    held_until double precision NOT NULL
);
CREATE TABLE public.callgate_plans (
    id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    generation integer NOT NULL,
    revision integer NOT NULL,
    name text NOT NULL,
    fingerprint text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    direction text NOT NULL,
    driver text,
    lease_until double precision NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    request bytea NOT NULL,
    note bytea,
    aborting text,
    retried_by text,
    CONSTRAINT callgate_plans_direction_check CHECK ((direction = ANY (ARRAY['forward'::text, 'back'::text]))),
    CONSTRAINT callgate_plans_state_check CHECK ((state = ANY (ARRAY['running'::text, 'waiting'::text, 'needs_attention'::text, 'succeeded'::text, 'failed'::text, 'compensated'::text, 'aborted'::text])))
);
CREATE TABLE public.callgate_receivers (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    tenant text,
    kinds text NOT NULL,
    link bigint NOT NULL,
    seen_at double precision NOT NULL,
    turn bigint DEFAULT 0 NOT NULL,
    free_at double precision DEFAULT 0 NOT NULL,
    gone smallint DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    fault text,
    fault_at double precision,
    delivered_at double precision
);
CREATE TABLE public.callgate_repeats (
    execution_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    used_by text COLLATE pg_catalog."C"
);
CREATE TABLE public.callgate_rests (
    plan_id text NOT NULL COLLATE pg_catalog."C",
    watched text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL
);
CREATE TABLE public.callgate_revisions (
    id text NOT NULL COLLATE pg_catalog."C",
    revision text NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE public.callgate_shares (
    bucket text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    amount text NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE public.callgate_sources (
    task text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL,
    reply text,
    made text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    updated_at double precision NOT NULL,
    marks bytea NOT NULL
);
CREATE TABLE public.callgate_steps (
    plan_id text NOT NULL COLLATE pg_catalog."C",
    step_id text NOT NULL COLLATE pg_catalog."C",
    direction text NOT NULL COLLATE pg_catalog."C",
    execution_id text COLLATE pg_catalog."C",
    outcome bytea NOT NULL
);
CREATE TABLE public.callgate_tallies (
    span integer NOT NULL,
    at bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    measure text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    total bigint NOT NULL
);
INSERT INTO public.callgate_api_keys VALUES ('key_0663e6db489ab2e95f7a571f8d', '6585f4f6b57f42f62fc9ad53d0fb8994', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798693032.860546, NULL, NULL, 'fe3b23c9190f0eed9757a9eaaa0aaaec');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6db46b13492426d59b412', 0, '980c174c4c43b599b827f0564bd8a8c2', 'b8511904023009f29c3a3ef3c2e023a5', '2e2999d4da338719869b0581eef078a5', '9a955d95bb627ed2f03f68e372e8050b', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798693032.731828, 4952293032.731828, 1798693032.740635, NULL, NULL, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc88c3a9f94000000129a7ec7a6c162a8600df8dbdf0d3a50cf81b74b78c3a06735cadb87f3e1f148f8c0a17b9e41fb407ecd41db98588d97b6582ee496f6c3889beaa8f9317bf5b5f858a7de8462f0c5cda24a95664ffa19d8f7e405842479e9f2e459f43c64391081bc372ed48950db643feb872e985f64c23b849f72d378163654ae0984cecca3519d39f9a1ee226e440586261c7a5de6d9fe0b9df420baec8ac9dea0df8a94d563ecb6dd08df52e8e138a85792d708fe6d07bc7fe70ab4c9634578b193cdf03c2874139734c8fed7270bb968fcbf39d52f6192045b16035304e1210700f302f03585094bff958ff5bb54749d3e72f6141ed03a7be775f1b3750fb2d3a629b9105ab1fe323a737380eda7a9270f22c74156ab56ebcb5b9e243f329da0bb837a5c526606337a7f0bc00d30547259292ec1e6b4a928240d0f2b5ad5007d5652ecef738492005c32cc726c6069adf99efde58b2b61c7241f766018d4cd9e3a5bb5bda6d11e78c896b708f34f4f2096', NULL, '98ebf405c41cf4516545', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '6aba87a15dc37963df51275d885d2b4f');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6db46dc39fff9dccd1382', 1, '980c174c4c43b599b827f0564bd8a8c2', '87f457219a1227491bccefeb6680ef5c', '3d1036601226132186daf68b61bddbeb', '9bb35bd74dc67ddd53e869f1e2fb9656', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798693032.743221, 4952293032.743221, 1798693032.751049, '王经理', 1798693032.748489, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc88ccd59b100000013569a63e6a9525baa054ad81f1d920ed4a7cb2316e28299eb57cec7e27c1a8eeb9a1ce96240835f9cd8d65b53e0146f82c074b35f807f1cb61e5d2a777e33cc9ee2b97d84eb8327b0cb4137f7b286ffcfc4fdf636930dc9c2a3ff2bcbc4fda1380e91e464de8c1142d1ec5b510e632f31dae50ae6592e68f73b02f56f44a9575ef60de2ba6088273c5c2b886f26c5ade15f60c3917389e2968d6809e812a3de7f4f8f99defb613020ba9381f26d33b58232869161cf85ad32a0796086d7f104782efded8e7e412bdc5e5d5af4c3968a853b80d057d5e0125fb5f41ca84c927181e58692c6f54fcfe6c6fef64c5857853c56110b9518ed3d1ff1d63627be4f42fbc8f59d15ae3fc885fdc3eaf9a92625d92b23b5b52ec25b64b89c310715a95bab34aab4cdcfc7802264d5d779dd837dfc2fedd00047d4a9cf557d0f95f5c581155994c8bf72b389521d2302a2aa499be72d527a896c4eedafcdc48f981cb8a49e1adc04f7f2e3699ff2d5e409b64ee8003d08081032769e7c5909c21bedfe', '\xead3d1c69ba035923444f1073d6debed18f63dc88cfe3db200000014608ec55251ad1e769ff21301f87bce3961491ea245cbd7310af816', '73bb1741ed3b0dd83212', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '0023fd704c01f5114914fdce544d61f5');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6db47c92de6ece62ed148', 0, '980c174c4c43b599b827f0564bd8a8c2', '6d1100669a9a86fcc2311c223660d3ed', 'cb5cdce4b845fb0e5898da1ff208a57c', '942704cbc2b7f694be2ba6650c9a942f', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798693032.795976, 4952293032.795976, 1798693032.808038, NULL, NULL, NULL, 'pl_0663e6db471ac064fda136cad4', 'large', '\xead3d1c69ba035923444f1073d6debed18f63dc8906b2d8300000018c06022b8e704300321c0039727523b4e6986ce197308bdd6903973b37b877562a2bab6c2ed35004e88eb9e5b4e8b6fd68525b37d96bfa299134b1ede06e7335d07807861c65b1ddbf432fe793a4bb62ae078884df8076885fc00612585b1535bdfaccc9ac2c32c3d845744f43d4f0838bffc15644d682ff77b75c5ffab0df0ca5632304eeb425e41d07289a42c9cfdb9eea40b054a76210c6d21e8e487be7dfd7b7b2fe078f7dcd596f67bee79d37016cff18f070eb70bb3b78b2b4c27f81d268613089bcd53b61f1d57b1778323556b4d0b748d6ebee655115b19f56cea03807978e2c22f57f6aeeb8552a6bf5feb6497e910b8788be13a748393dd05e31f26d0de574b1c692324325277570ddc69aae3289cac51080e4c08ee5f6789453e8a6d929570b1c36c3f7719245ca15afe896fe55c143df4e0442e671eab3be6db216fb448c28c28ded14cf6fc0e311c7267d2a91151a1daa06264efa2472f9581deaa7b271024813e6fbf4392461a9b95b2c32155e66894c3eb44c8df', NULL, '738c105916904520fed1', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '49636b47c02bc5bb007634109d3386f3');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db443c90e9fe39f7f7d2', 1798693032574096, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db443bd1b4cf74be932a', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '590746e670497c0e9fe9632db5bb82d4', 1, '128db643b46f 5d4bf896d115 c4ec7e4f8c4a', '63f078262c5eee552c7f06dd28fd4903', '63e3aa7bcca0d18d7f5f9ba73275374d');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db446b8066a9ff505093', 1798693032586112, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663e6db443bd1b4cf74be932a', NULL, 1, 0, 1, 34602, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '1d1550cbfcb882998fdadb91760b2026', 1, '5d4bf896d115 c4ec7e4f8c4a', '63f078262c5eee552c7f06dd28fd4903', '63e3aa7bcca0d18d7f5f9ba73275374d');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db44a02352f25ec818a9', 1798693032599587, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db449f5a2293ad95d624', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '820ee210ef2faf2987d5ecff513100c3', 1, '6b323292f2ce 9720ca3f7181 c4ec7e4f8c4a', '0eec5323bddbd8cfc8d9d35554eaf042', '5598c3253f5f3bc7bd050726d94c28c1');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db44ad5a8092eb3e451f', 1798693032602970, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663e6db449f5a2293ad95d624', NULL, 1, 0, 1, 13838, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"declined","message":"余额不足"}', '93211fb9d8e1eccb5a671b159b8064ad', 1, '6b323292f2ce 9720ca3f7181 c4ec7e4f8c4a', '0eec5323bddbd8cfc8d9d35554eaf042', '5598c3253f5f3bc7bd050726d94c28c1');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db44d3072a85d55c5595', 1798693032612615, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db44d24bc7734bd338bb', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '70b3f3defc1bd22e876e2a57ff703051', 1, '7300edbd8373 c4ec7e4f8c4a ead4db4c88b8', 'f8500df7dba255c8e85fdb6a4b075a67', '8a11b6c4a93e9b7c0ca6c99be11a2ef9');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db44d9cd76e7817f130a', 1798693032614349, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e6db44d24bc7734bd338bb', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '83c971bde839c8a3aaaaa51a9c695b51', 1, '7300edbd8373 c4ec7e4f8c4a ead4db4c88b8', 'f8500df7dba255c8e85fdb6a4b075a67', '8a11b6c4a93e9b7c0ca6c99be11a2ef9');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db44e10ea6115b89b73d', 1798693032616206, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e6db44d24bc7734bd338bb', NULL, 1, 0, NULL, 11121, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","message":"The system is unavailable, and nothing happened."}', '1fa24ace23b4d80da09b702572dc7c5e', 1, '7300edbd8373 c4ec7e4f8c4a ead4db4c88b8', 'f8500df7dba255c8e85fdb6a4b075a67', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db45002eef444ee2b92e', 1798693032624174, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db44ff76a693f2dfc0fe', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '1966e3a2e1ccfffe12411c23f55bec34', 1, '0f6eb10d362d c4ec7e4f8c4a e380372ce236', '5e98073b35738b511ff8f6261ff5b571', 'f16afd88118670ed8b0c9df7f2400b6a');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db450c6865c410c579dc', 1798693032627304, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e6db44ff76a693f2dfc0fe', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '49c0489bfa6984ac4135344005c9d156', 1, '0f6eb10d362d c4ec7e4f8c4a e380372ce236', '5e98073b35738b511ff8f6261ff5b571', 'f16afd88118670ed8b0c9df7f2400b6a');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db45327d3ca11819e43e', 1798693032637053, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e6db44ff76a693f2dfc0fe', NULL, 1, 0, NULL, 19583, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', '281803077fdae9b2950b1eaa79602cfd', 1, '0f6eb10d362d c4ec7e4f8c4a e380372ce236', '5e98073b35738b511ff8f6261ff5b571', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db456472517956460392', 1798693032649842, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db4562999d27692e7a20', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'ffd407cb249731a4b82c05420d2dc4e5', 1, '8044bb194a58 ac5a79570a63 c4ec7e4f8c4a', '374f62653b723ac11b62d4a78b77e674', 'a4084482296fceafdc95a9b227e45f41');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db457a2a471ba4b8a8f9', 1798693032655402, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663e6db4562999d27692e7a20', NULL, 1, 0, 1, 15229, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', 'c38458221c46906c94fb7c7218c655af', 1, '8044bb194a58 c4ec7e4f8c4a', '374f62653b723ac11b62d4a78b77e674', 'a4084482296fceafdc95a9b227e45f41');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db459e542a058ecad52b', 1798693032664660, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db459da17912702981ba', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'c27d80b1f688259f72d65e2c088f5061', 1, '55de51a140f0 ac4318685ba1 c4ec7e4f8c4a', 'c3c9b0695953b4806518d8088a097310', 'e5188af81a98e46c7d1474c1566efbca');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db45ad193baa017a6a64', 1798693032668441, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_0663e6db459da17912702981ba', NULL, 1, 0, 1, 10173, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '171ba2eb152696f63d20a7ec16fd7809', 1, '55de51a140f0 c4ec7e4f8c4a', 'c3c9b0695953b4806518d8088a097310', 'e5188af81a98e46c7d1474c1566efbca');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db460902fc65abff18ba', 1798693032691970, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db46084288613cb3efd6', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e6db459da17912702981ba"}', '5db65eacc5f00b3603c85980c01c4df7', 1, '5cfa31b60b94 a1fb5c3049f5 ac1f13753b0a', '926c57877442c816a1c141536a74bc6a', 'ce1bc5d7b2ed0ff333a2afc8996e3f13');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db4615ad675b608146ce', 1798693032695213, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_0663e6db46084288613cb3efd6', NULL, 1, 0, 1, 20467, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e6db459da17912702981ba","cause":"returned"}', 'dd31f44087d7ca9d8e694724cdb9df34', 1, 'a1fb5c3049f5 ac1f13753b0a', '926c57877442c816a1c141536a74bc6a', 'ce1bc5d7b2ed0ff333a2afc8996e3f13');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db461e87d55e26720f72', 1798693032697479, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_0663e6db459da17912702981ba', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"compensated_by":"ex_0663e6db46084288613cb3efd6"}', '9e012fc4cf413870f02ede50f71fac7a', 1, '55de51a140f0 c4ec7e4f8c4a', 'c3c9b0695953b4806518d8088a097310', 'e5188af81a98e46c7d1474c1566efbca');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db4639d6e4faef5627eb', 1798693032704470, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db463901afd647285c36', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '5bcafb0472ac933a27adf7145f86ff1a', 1, 'c4ec7e4f8c4a ccce673e7363 fb8062d2b414', '1ef63b50b11ced516a36e909ca3fa5a6', '6cf45a5b4c1493603971fe00c428045d');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db464574c7444a44db95', 1798693032707444, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e6db463901afd647285c36', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","cause":"accepted"}', '73671deab7e39a02041a5487391b24bc', 1, 'c4ec7e4f8c4a ccce673e7363', '1ef63b50b11ced516a36e909ca3fa5a6', '6cf45a5b4c1493603971fe00c428045d');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db4661737f7bbf77f0c6', 1798693032714611, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e6db463901afd647285c36', NULL, 1, 0, NULL, 14063, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '0c00cac3af85a83a7d0b7aad0def3319', 1, 'c4ec7e4f8c4a ccce673e7363', '1ef63b50b11ced516a36e909ca3fa5a6', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db467b765278937e09c1', 1798693032721270, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db467aaa63bfbad04014', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw"}', 'a0b3bf09ab162ff45d37abdfaec24426', 1, '725142bc696b afa698ce2b2c c4ec7e4f8c4a', '86beea099e784ec0541217655e6677b0', 'b76654bad9642c6659ebcdc6479f8381');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db4693030f62bc0305a8', 1798693032727299, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663e6db467aaa63bfbad04014', NULL, 1, 0, 1, 10396, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw","cause":"returned"}', '8358288e6f4bd62829ba98e92fc62ffc', 1, '725142bc696b c4ec7e4f8c4a', '86beea099e784ec0541217655e6677b0', 'b76654bad9642c6659ebcdc6479f8381');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db46b7ac6ac5be619c7c', 1798693032736684, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 7020, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_0663e6db46b13492426d59b412"}', '86957c8347cbb0416ea22ff401f5fcd9', 1, '38408932f87b 3c09fbde01a3 b4ee03e55852', '8075118cb3589277bd62462b00c08700', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db46dd00a749276c46cc', 1798693032746240, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 4790, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_0663e6db46dc39fff9dccd1382"}', '64006e26b7636f9ea5488982539fba7e', 1, '3bca28fac587 9238bf41b146 b3ebd9930679', '0b5aa20b403b64da05fd2cc2ce4cbf76', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db46ea67825498e9465e', 1798693032749671, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_0663e6db46dc39fff9dccd1382"}', '629ac43efaa1ee7acf5fc873c1de9a7d', 1, '3bca28fac587 9238bf41b146 b3ebd9930679 be68bb50d39a', '0b5aa20b403b64da05fd2cc2ce4cbf76', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db471b9700d4a158ecff', 1798693032762263, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e6db471ac064fda136cad4', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","steps":{"small":"pay","large":"pay"}}', 'afaf1aacb6e9143bd25aad3a85f09824', 1, NULL, 'd054f2d54dd23067bf607147cefbc1b7', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db476708f1d867e7fe24', 1798693032781576, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db47662aa2dabea41744', 'pl_0663e6db471ac064fda136cad4', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small"}', 'c9a66d4205e4592beb41eba707160bdd', 1, '46664b41bde8 9cf52b0717ca c4b723fba1ce', '32de44418e1b3ed83034d7bd3192eece', '5a776da86ac91c23c5e0758f9d7e8cad');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db477649555df89283c0', 1798693032785481, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_0663e6db47662aa2dabea41744', 'pl_0663e6db471ac064fda136cad4', 1, 0, 1, 12180, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small","cause":"returned"}', 'aed750329011e92fef54392fc689cfad', 1, '46664b41bde8 9cf52b0717ca', '32de44418e1b3ed83034d7bd3192eece', '5a776da86ac91c23c5e0758f9d7e8cad');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db47ca1b3ba3577d55cb', 1798693032806939, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663e6db471ac064fda136cad4', 1, 0, NULL, 15726, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_0663e6db47c92de6ece62ed148"}', '71b4b72e0274a4b54b7a078597e5b44b', 1, '428f3387af28 a04b06bb4290 bba2603b7c28', '049d78b4f7d094910690f52e3d09c080', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db48571fcd5bdd039209', 1798693032843039, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e6db471ac064fda136cad4', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval.","reasons":[{"code":"step_needs_approval","facts":{"step":"large"}}]}', '48c76ff8cc47c1cb1f258aec1ee17677', 2, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db488c0040995f96dff2', 1798693032856576, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","message":"It covers all calls of retired in every tenant.","note":"It is retired.","scope":{"tool":"retired","system":null,"tenant":null,"writes_only":false},"set_by":"王经理"}', 'f9446a176a6aed3320550e74fa831a80', 2, 'be68bb50d39a', NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db489c2cfa0cdae662fb', 1798693032860716, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663e6db489ab2e95f7a571f8d","permissions":["pay"],"roles":[]}', '0cbe3492835d5e2f5248165b6c965ef7', 2, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6db48b67da4f275dc9d8b', 1798693032867453, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6db48b5bb0b3a43580db8', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'f7ab6c205c8523a334e12bff0d6889cb', 2, '04fe7a7dc84c 73dfec602997 c4ec7e4f8c4a', '7edd2bcc0b0345927b2c3e4ba569a5b8', '49e7f72c30358e4909941e4a5a324ec5');
INSERT INTO public.callgate_audit_index VALUES (178100955531765, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (94413340623088, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (125693337561451, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (166167087903105, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (73182812286760, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (66013578002851, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (57332015501753, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (137041905413719, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (227687329905772, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (189504582781539, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (126447825814387, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (141032685128280, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (77405163208168, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (33204585691992, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (201803925293397, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (243442049403358, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (250139821007414, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (16968091252269, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (114334190787890, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (195100659655946, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (34131666347665, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (194961514202434, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (102580874563861, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (9713418578296, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (243696092484528, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (258199933192376, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (160772424577350, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (175098872497228, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (137959779589132, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (206306073607208, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (117863341028046, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (61849830881403, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (103639019333174, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (175011856105308, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (172576802805706, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (193130063080236, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (189404172278689, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (197432773754258, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (231742113841409, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (217930637893696, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (95070169502204, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (65739456955783, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (222637578283795, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (67285965376870, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (131691380559540, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (34493106595018, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (163801918708386, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (176244095926928, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (11107698701666, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (91803230028609, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (112341248560671, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (53246169507188, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (270727522688191, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (225186867475299, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (276528832361492, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (31847881598907, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (216520010468426, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (46731319924291, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (216290861752782, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (197825548977785, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (102229645593492, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (51624284504809, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (189249470413578, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (73939301796462, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (198934360578130, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (237685299370100, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (20399857579119, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (209357028512666, 1715367348, 1);
INSERT INTO public.callgate_audit_index VALUES (64111640732652, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (131691380559540, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (270727522688191, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (201803925293397, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (127405580626327, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (216520010468426, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (133085665836113, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (175011856105308, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (34493106595018, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (198796011719034, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (5491023267916, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (263237002775084, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (173214971625004, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (172810583914894, 1715367348, 2);
INSERT INTO public.callgate_audit_index VALUES (209357028512666, 1715367348, 2);
INSERT INTO public.callgate_audit_links VALUES (1, 29, '7fddf52d584f819d90b4db2ba3d8d2d0');
INSERT INTO public.callgate_audit_links VALUES (2, 4, '68af469d927ff0393ff1eec8504595a7');
INSERT INTO public.callgate_breakers VALUES ('tool pay', 1, 0, NULL);
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true,"王经理"]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798693032.8564649,"warning":null}');
INSERT INTO public.callgate_counts VALUES ('840d98de3cd02241c86f', '161218127f91', '[1798693032.547171,11,0,1798693032.7294512,{}]', 1798693032.809021);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db443bd1b4cf74be932a', '\x43774e685f91ec60264252f6c3f45689', 0, '\x', '\x0e93d7b2927c27780707744fe237790b', '\x015e8c2dfa904f2daa9c6b1188a9a6c6', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x63e3aa7bcca0d18d7f5f9ba73275374d', 0, 0, 0, 0, 1798693032.576748, 1798693032.576748, 1798693032.576748, 1798693033.576748, 1798693042.6767478, 1798693032.587628, 1798693032.587628, 1798693032.576748, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '588e03bc0f3d1e376c4de2baaabc3436', '\xead3d1c69ba035923444f1073d6debed18f63dc8828ad670000000006f7d9b1c2877d535efaaf2a60737c5c22420a0cfaa447c9019b4d0a4ed85f76f5f5de7e3b56df27e1740c0157944db3eb2486dab9126ab01c1c9e5a12449d4b48171c20951d7991783bc2ebd2e8010b2edccf70a9315ff3c9f36bdbc1672073299a713040302d0d1ebc5b17c703af91f32e0219f4c18fb41e81b6004f6c7396c3f36208bd452eff2c3f77d4873f57cfc55f6c8b6d952892379da091b8dea366d0f4e81b6da2554bdece130581aa5a5c85ae092d00f6b9d8be2f28c6205bc8f1666991b1ff0ff0f8b9f51cee3ee61972723f0d590653c', '\xead3d1c69ba035923444f1073d6debed18f63dc883019497000000019a48a977ce098e6ac9370c1cec9f323a6abc8f29937d7a7d5acec679b0acf2227ddc9479b6cf903b4e52ee1a36ec21ffc435270450d97b0c8a54dd4d36bbcfe77b30b2cd38488a9ec44d896dcaa7b08cb5b740e7a4811e91cff076177a838bca9d76aa3d885442457de43f01707615b5236fb80902d3f72823cfc847da435fd4b598f1b4de9aa9f4dc3c412c09bcad82a2259f013d2a23c28796eb0152f6d5407d27f2d22c915964cbfbfca0a4ccc265c216', '\x70ac83fa50d84b785f88', '\xcf89976361144b59794d', '317ef4f14b3803ca7171', 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db449f5a2293ad95d624', '\x51b8ab8441bb1c56daecba73b2be3328', 0, '\x', '\xcf93bfef54d9d3ca504dcc2d4901b154', '\x29b4faba84c6e8ade67bebe11713c75b', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '\x5598c3253f5f3bc7bd050726d94c28c1', 0, 0, 0, 0, 1798693032.602184, 1798693032.602184, 1798693032.602184, 1798693033.602184, 1798693042.702184, 1798693032.604391, 1798693032.604391, 1798693032.602184, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc8840f989c0000000213de3e9fbf5c687081c8b502a40dbb7f375c4711bad451ed9c5f5d7ab62c39edb1c3057d5ac4bba0410780ece965643360774b448bd5620628564dc63c10afa282ec24c51ab1e578cf5b1ef165fcd1f7aa0f79c27a64bacc9f9714a09bfa56e84e1402c2199076fddecb6382eb3dc4ee1b27727849b3fc17276c799e45e0cf3bee0f296b1556858404e864880cf7dc6f47d9be4d73dedcf3e01613472efc7cdb6e0e68d17a77d867706fbd021709013bcd0c197c7310e394df1596cb703bc42d69aecca506e788a058e7e60fbbb742a5967632b8280beb54ba0e181cfa1ced82a6493b5369ad', '\xead3d1c69ba035923444f1073d6debed18f63dc8844366340000000367b92fbfd1c5c0531238cb25257d146161973be60747d80820c3400e6dbb851985d9f659f1b12cf419838d438b7de5264419aef29ae4b5297baf7e26d230536cb53f739d1d60a7b2fed945cc74a9877cad29b719568459e8815924b56babbf221a82a8514a3519db499bff51b4f4b559fc14590157ac61208393bd3a3912a28abb2b6be1c7b72dd0db38baa71032ee63d92e48c2df386ad6d83b116081e0', '\x6d95c20b8abacfc0093b', '\x930332770d646edd5d76', NULL, 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db44d24bc7734bd338bb', '\x90569f277b2129818dc372c25f906f0f', 0, '\x', '\x4e2edd525d61c09f98cd5e8f64646505', '\x002e1a99d1ad98266da82b7cdd219b2c', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '\x8a11b6c4a93e9b7c0ca6c99be11a2ef9', 0, 0, 0, 0, 1798693032.613097, 1798693032.613097, 1798693032.613097, 1798693033.613097, 1798693042.7130969, 1798693032.615078, 1798693032.615078, 1798693032.613097, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc884d68e89000000049b044e1df972c8a9f147d93ab04f352c02ae23f0ac21c063bea3a6755f47ac4b8140a31b35068899132abbee5675c19af9700095f341f7ca15743fef3bef90d1397e69f8b2254962a2489bf7eb42bcc9d184353cbb1b1df78b94565de59df7702daceeba567874a042db54aa8924de8973b16666af524a58baefce5290bc68736e6d5a724f2b6c85478011fc9f28fe00e8d566385f2ef61b9d24168d32722a1456fdfa1d7b360a649fea3de98409e912a644613538458b758ae9129057b298ee31376a013941c4a599b43182f31e9b4a26583710912974e7aa6ed111ff938b5a873bdd2dc9b129b5ab5b51b07bbbed5214e0', '\xead3d1c69ba035923444f1073d6debed18f63dc884f0903e00000005c6600e7a829af796c53a10b364bd917fcb60929a9ef5644d4483403a6c261fb4f2144a0163b322503f40cf145765659fa9e141cdb18cd9e25e4e77c5ce41340362d22f9857aaf7acfe0a809ac41f443fcec815d3eb9eb5444f9ecd8933247f1c9927076738e4a31403dab3a1cd8820c4d2e159cd5f5acf987ff7a232ba9f3d36f81e7efe0ba273fd48e31db1449dff4f5374777e1b4370abbda0cec00dcf6af8ed4e4aba0c4aba78bc7c0241b84c4bd95d674b4e83e0dc52841461f0da23127e01e85103a9d8f773fd0e1bf3cefb0414ed31', '\xc5186ec191529b8b09a6', '\x9c23d121586685498446', NULL, 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db4562999d27692e7a20', '\xb0e8dcf8c00a19326bb0bec400d9674f', 0, '\x40016539d759911f273d761510485cb4', '\x424358c7a058f42453e957fe37253249', '\x0d212984b0551c2ad37863741374eadb', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\xa4084482296fceafdc95a9b227e45f41', 0, 0, 0, 0, 1798693032.652391, 1798693032.652391, 1798693032.652391, 1798693033.652391, 1798693042.7523909, 1798693032.656724, 1798693032.656724, 1798693032.652391, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, 'b25a7bbe0520a79e5e48bd35b4faca3b', '\xead3d1c69ba035923444f1073d6debed18f63dc8870a5a6a00000008d3b298341762752c6fc39a02d04200784720e3a116636843a1c8e118c70881393437d728be061c1f9b49b7c382c9347edd002b51d9f692cb87afd12e42d28c9971eee6b1c718b0b29d89b327ed7db1229a4933fc2547a75335c46831f90bb5c721ccff7526c5d85a6e6180ccb24d45dc32526e1f288ed27938779374c220ed50246fd1b9959357ac72750b338af893ecfcac8edcb37611d25cce905e4062d1b7deef19e49bfd98ebc1aa7826a01fa8d811a8551f5c7f7f25e10a12e2bf4aad8ffe2132d0c3b923adb03d2c146646a31003df209db989a1ee6d', '\xead3d1c69ba035923444f1073d6debed18f63dc887603e66000000099be2c35c2a249461f63838109e73e4fc12a3838c2a82b1645b69f0bb4a3752ddee234bac8830721bb5fdd6fdd6bb6482250f125ffb0dd893f4b110828773e36043057a81ee02ebe7b1b398dbf9d3c5d70420f5af028bf785f9e57ebe901d135cfcf9a397b92f3fdb065b5ba718e916f69ea9d2f48e4c5b6ef96a54d7ce6f0799db8591c2fd304608b92a2820acfce632ead97533146dc2af3bd095d7a5cd1e26092f4783d00547da666909c9926e9a9268ef880cbd', '\x9e381ef0013d4bb47751', '\xdf7a57ceaa64399107d9', 'e82d89c17fda2b891c52', 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db46084288613cb3efd6', '\x6941035b6ffb2884fa69de3ab1bc5c48', 0, '\x7c5389d7e2ce1037fa54611cc567a8c9', '\xf1f8b8e7f8c7ab15d0bb1f60f2734857', '\x9247521f8383e705406151661191aa0b', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '\xce1bc5d7b2ed0ff333a2afc8996e3f13', 0, 0, 0, 0, 1798693032.693162, 1798693032.693162, 1798693032.693162, 1798693033.693162, 1798693042.7931619, 1798693032.699102, 1798693032.699102, 1798693032.693162, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_0663e6db459da17912702981ba', NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc889917b010000000c4251d527b8c3779b4cbbe9982bf1b3c35a0a59e30660cb5ff3bf9661c1632ed270e21878e1ce0dedf42e8d65f90603c65aa88edf21cf881b9458aae128445dcf30a757b48af72bed30ba3660788e72eb01fbf303dbe14afc1c42fbeb8da0d575a849461abc02b19b581ae59a397234bb92417ef767b68c508507aa655806ec045f47fbb1625ca188f2c662b6dac402b83ddc12cda8166010e28231b7984359ce3000425a81f600a9e898bd34197aac4682fa16749a51c7a181f4e39812590df29e8baf777db9bca43a74d8597d2551c9fcbc90033d5054b3b2a6189734117adc42eb47d6accac62b851d2f77272675226a5725ce0d96e8d66b4da65ab11730cf2e11bc907a43079eb1c91565b5adf974fd64bb9ba72dbad762eb8e9cae2eb99bef5b0a6091906e124e15a20afa434b49d8fc1a7f1e5246e1d618192231', '\xead3d1c69ba035923444f1073d6debed18f63dc889b8c5c10000000d56f61650a4f516849fc5fb71bbe4742d20facf5bbd5b01728724df9d72ec041662697e895ec8a369108bb2e0041066e9e9bf30b794aa07dec64179953d72d90a97beebd15ed84f0279fd414b938aac0b4a0620f00edb85d4825d1ee23c34d9cc9dfc6d9e101de30bc6cef6cd18977820119cc1c406956bb810fc611bd0', '\xd4ec013083f7dad8daf9', '\xb13ee2b684145f517745', NULL, 0, 'compensation', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db459da17912702981ba', '\x861f847eedda9743f21c5285167b5547', 0, '\x', '\xba48373a2fa63a2446ee907c57e1ed0d', '\x7c6d89b6bf4227b7d03e16ad3c7ea152', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '\xe5188af81a98e46c7d1474c1566efbca', 0, 0, 0, 0, 1798693032.665497, 1798693032.665497, 1798693032.665497, 1798693033.665497, 1798693042.765497, 1798693032.668992, 1798693032.699102, 1798693032.665497, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_0663e6db46084288613cb3efd6', '7c5389d7e2ce1037fa54611cc567a8c9', '\xead3d1c69ba035923444f1073d6debed18f63dc887f0b70d0000000a3b94fc15922e8e2f053a81fe186bc1b78b63c378d49413ad9a4c725b3fa08126de515d0241cdd3cf0f38deeb693994561a7e584e9e54f0ba699ea7ff91dd065e4251cd85c05410b84d8cda4c602a5f9e00a73330ea3c9769a638d3f8c9c7dc5bcdd80ffd7148c0d6b6f6ad98075ffc7201415707e5da8015394a3a21f1150e6b5b275977792c2066f8ac15549ff109229bd9fc641cbf4497a4d6295ab35d9b722603a5838c3115a724ca7a935075adc223dc34558eaa9dbb38d76f185e59de85157bd66c2a6def8715ad7aae35dce791ebdeaf14f3e0ab9b2d9590788e40', '\xead3d1c69ba035923444f1073d6debed18f63dc8881e37a60000000be665618294c6c714028f42694e5dc82a77a5a279fd3eb2f6706526ee5f12e7c307bb3a2190aa05638bcf6ebec7403d71e4d4bd64e2bac609ae1bac3c2aea6322ca335ba6ce254fe14fa591454e95ddc45459dd16c8a2658300037756333402a2461b3d63c578bb6fe826077d0c2307c4681a6b78c9687beddc7a2ab79edbbb8640898340e8d21bc95ed12932de1ecb18d2e412c7a09185671fce911ca1a5b110bfbadb3666729d9a1108941ba47612423ed9e8d73a679902', '\x1699c6b4c75dfbdf4e5e', '\x3a951c2557a9eb7e80f4', 'b13ee2b684145f517745', 0, 'proposal', 2, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db467aaa63bfbad04014', '\xec1e950dbf746faa9d66e275214dc50c', 0, '\x', '\x3eb1def94a5d3d140ccbe0d067af12e1', '\xe8a82694d37a8cf2a143e9171cbd5c2e', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '\xb76654bad9642c6659ebcdc6479f8381', 0, 0, 0, 0, 1798693032.723305, 1798693032.723305, 1798693032.723305, 1798693033.723305, 1798693042.823305, 1798693032.727871, 1798693032.727871, 1798693032.723305, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc88b506e3600000010b89aa0eb87d33a284669d6adf7f10db7cb15d4affe2688d2c343a1314ba7991f09e8b9c1ccfc11404d15d9c06ecdde1374919b1a1ae2fd90dc8be8d17d8a096a0fd33c4e45adb2807a522912b9de8149652267734a2dcbfd421139cf675cdb51b175e6821d4024a07f09e2d5cf1117c71fa63e5a26a3fe0c3c2a5f6bfb3e4d685fed9c7b058e4a5d66a0aec873893fc896846ee142f91c41ca2182e06a2c185b9c74a7ae75af25ac0754d9336367d0e792fe0a8b49174fc207bcd54aaa3f35475f2518cedb88748f4519a004f0676f75cec4ade2bcc2', '\xead3d1c69ba035923444f1073d6debed18f63dc88b99508900000011fb9a25acd59895a92282457e3ab9bc771258c8b34c211b9ed431a9b6ad5baca78ad5b7376d5ef4a1305202e5d1427f7aa8994304059425964550a581b07abd3654360badcf504c6e203ecbfd99f2fc96f66a39a6449ca2b50002fdff9265269ab954fd04ce343c', '\x666da3b90dd21e0bc720', '\xf15a5352ce6eb4c1fd5b', NULL, 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db463901afd647285c36', '\xebe71088d40565951eae939cb26dda9b', 0, '\x', '\x4077aba29ce3c365e683f7b44ea8c899', '\xcc1fe4d24072224b6ac9ec8180756459', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '\x6cf45a5b4c1493603971fe00c428045d', 1, 0, 0, 0, 1798693032.705721, 1798693032.705721, 1798693032.705721, 1798693033.705721, 1798693042.8057208, 1798693032.709786, 1798693032.709786, 1798693033.0268886, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc88a4fcf130000000ea6f7a86c55c45216e01306bb48f80ac378c3b65b8bf707014d7d944296d16695f8a9b7ecd0999acb678e2f0d418a7ff0db46ef3f5316725e77fdc34f727de66c181ef8f1a4d7d171d3420c4f05f7143ad185773dcfeebd1680ca4d352273252d150e0462ede9a6e7e9c8cfb861b38118471407c819c8faefd8c30f83e2302d0d54a44f28247959995ff7355716e8451c4db070ef114a1dbb4a6139cc366261522799a8c8ed51e312ba4b041e642f509d5139e219e438e51d6cfb9fa0426ebe058a0846e730378651e2e2c3fce137306fe1e7c5134488d4eb9a6ea917d3e242c2a9cd2a0989cf', '\xead3d1c69ba035923444f1073d6debed18f63dc88a76d0220000000f09932db1491287f082b4488ef03e888f1dbfe4c8835f1c37424f83216d10f42702d695ad896e6022afa920d772c466306339d94690985b60a4b07edbb1eafc4e120c7af2c81223471056fd7a536fe6994c85aac504ac32a654ff56fa8e440414c82624ba9165fece41cb7f027c96d4', '\x6f2b88948b3e0b35f8bf', '\x5de3c24d7a0c2798f792', NULL, 0, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db47662aa2dabea41744', '\xc55658a850dca85c53cada098932d8ab', 0, '\x', '\xff78d8b78228391f02f5c694a7aa9779', '\xc5db57f950e57421d25e7866c1d7938f', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x5a776da86ac91c23c5e0758f9d7e8cad', 0, 0, 0, 0, 1798693032.783583, 1798693032.783583, 1798693032.783583, 1798693033.783583, 1798693042.8835828, 1798693032.787303, 1798693032.787303, 1798693032.783583, NULL, 'plan-1', NULL, 'pl_0663e6db471ac064fda136cad4', 'small', NULL, NULL, 'a1544ad61303eb6dbaa0cb6b86a38302', '\xead3d1c69ba035923444f1073d6debed18f63dc88ee847cd000000168351ddd87f0b304234aabd5ea1e0b43eed87532c8eb82c6030823374186f5ec89d3d8d38a10ead444ad1e53b8b0605b8559743372137cfa1b9cf144a3ac03e3f77a09dc016212ae86b99ae21efb02290a078be42a12d7da2725d1b528ee88bd6e0ed44d864f48f116ae57053a3b5e839da3e448ebce27db1ac3b128b0ef2586eedf0f5dc415dccc22abf79c7e486aa87f2adb4bf1b9301fcd747c1f220b2262b92c2f34175343d88031c7c5e2a795171b553e573e92ec12dd2b8949214cd14c94de4b71dae7ab2ad1752c5b907d526f86b2d1176bd9a8fdc6476f77115be3932701883ed5d5f2501027e9200f16812baef961ad54348ba9041f30bab91cd74102fdf352b1a4b7cf7130ef482', '\xead3d1c69ba035923444f1073d6debed18f63dc88f20e1ad00000017b8a6cb29e37e37bb3f94018fc1f0c584c769f45cdacc6076aea11390a5d6f3f5331c7003fe248cf49e6713e60b59555c6559c1886a392ab7b4cf0b30cfba29d76d50265ade79ffedfb87118ac78b5adcae4a216738a1c9222e733ca120fe4fd2ed8712465c1d94b3fe7bf8e7862b7a703effdd974caabebad37ff26c1981a84b61991bfd6b26e0fb43500001ae27d483a0be34882804aaeeb476b77210ec5a788ddbd33fb4a738f97360d88f3d82549926b46a35fd14', '\xc2a31094d33e835fe066', '\x463fa1915a9194a4ea95', 'f94577f39d02bc96af0c', 0, 'plan_step', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db48b5bb0b3a43580db8', '\x6a7b155ed0e8a5b387e31533b736e738', 0, '\x', '\x4f50d240592f7fa409d428375e9d0a12', '\x8ca733fecd4665e65d0b317378925bf0', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '\x49e7f72c30358e4909941e4a5a324ec5', 1, 0, 0, 0, 1798693032.868294, 1798693032.868294, 1798693032.868294, 1798693033.868294, 1798693042.968294, NULL, 1798693032.868294, 1798693032.868294, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc894070c110000001b1c5f399790a26327a317fc2167e61fda8c8942caa595b94fbea394bb7a24def05822e7b13686a988e166ada36af889f2b4c338e1f17150a5dfddb9c7b09143d3162b560886240acbe54220de7470cf4c8bfac606f8220ae6d5cc3d452ca34830e16a13333a3cb5cc3bb239f1c1f6b0e3a8d31aefac883301879eb733069b6e1c0b6c4bcda81c267746e1a0a66da874d0013b81d84eac77341820892248e8e18d8fb9adf7c59736f84e25fe1cc1b99edc6cce65c5051b56d0f2bd060f362349206f3f579455eccff027292632d8fed1e94b95f4926fdbe69bda1f4afa864400944a64', NULL, '\xe3d2f48b3826afbf410d', '\x7319795c936ddbe7a1e2', NULL, 0, 'proposal', 0, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6db44ff76a693f2dfc0fe', '\xd311561768d713e3c082c757e73b24f0', 0, '\x', '\xd8c7de2c0e4db90e4ff83839951ce233', '\x3130b960748bf21dea88d2cc5b044902', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '\xf16afd88118670ed8b0c9df7f2400b6a', 1, 0, 1, 0, 1798693032.625354, 1798693032.625354, 1798693032.625354, 1798693033.625354, 1798693042.725354, 1798693032.628727, 1798693032.628727, 1798693033.269007, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc88586f6af00000006d2c78d76da655f021e8f3ed13882d85482635cf25595900b1d7c59f78cd7f676581b6393480b64a07c3a55d9b390059d663a83442650b20ac1ed5ca890ce6c0cd3b569e6d02529d1a6da3e5dd83365a5ebb67facf7a77d019073ca0c6e7e316f90de5e91fd0b837f6e2e0626146c3167571ba5f24cfe6995292b05525f970907758e7412a592e3dc8faac73e513b263463fcf615b99e2fbb932adbaf2ca7150b18b6f1a1b2d0dc6b2b27fc0f309764140dfdfe25e2dce0a54cbe0027297e350163a07d444858fe5bf65e360ff7a69731e183ae852de4', '\xead3d1c69ba035923444f1073d6debed18f63dc885b69aeb00000007e3926224e73d8dd09e73e064967c0207cd91d8d9e89d2793ac1f60191004db2ff2f52c4a65943fdaeaaf0f8acc47f24624788c264361aa5e5cd5bd77af8159a1e320e2d87dba9ed9ae84ab1ecdd66af2522bcbf90f48a7fb3fb1d09c77b4911daed47e5c180cfb52b3112cd4e655bd86af577e012b4ac3d4effd088abbcdb04f7be43482011e4d21f5369ac80afd9e2f939729e28baf393d9d883168f979fb6b6e13bbbffadddeba4bf3e869ac219de891d17643b05bdbedc3022194950f98649c97d9ebd0076d28118d70530ace3c001546fbfba5ada49c16c89906f42500c022e62d1a8f2aa69aba79d79acc7cfb1aa174a78772e2af2f0884657484bf3f0a7d4c00febd9e3a6f7a9f00c35ea70696694e4cf017ab4395ee5ecd7aca37060472fd1805f1ee720fc3342b240784591892c49d0ca7440d3c8de46eaed77f70a6bcc2', '\xe66b59334339c2170fc2', '\x9aeb646c7feaeb5ef089', NULL, 0, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', 'b0962daf65d8f32c8735cc99843f477f68b27c716aa002591248ef631f75fa85832214720a799d3994cc949ac93857ce1c31eb30b4725e6d98e751f51e13b582');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::9257c48de3332848d406ac8fb4ac8bc7');
INSERT INTO public.callgate_meta VALUES ('head', '2:68af469d927ff0393ff1eec8504595a7:f613a30d29bc6286e0c941eefd04f6a8');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_migrations VALUES (2);
INSERT INTO public.callgate_places VALUES ('lock lookup ex_0663e6db44ff76a693f2dfc0fe', 0, 'hd_0663e6db4a50b632ad9565a1d5', 0);
INSERT INTO public.callgate_plans VALUES ('pl_0663e6db471ac064fda136cad4', '57f53a0711ea9d92c53c9a2b9fe3c6a8', 0, 3, 'both', '6632ed3e2b38ec1ff67512145ced91ec', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798693032.763623, 1798693032.844188, '\xead3d1c69ba035923444f1073d6debed18f63dc88dc1eb670000001545eef259aeb647d1ae26ff0e0b0c96c92d522b56fd71bec5b59785ef46d02d489c326aa9e183725ad49e45614504a834af9e7cea21bc4dccd2aabcdb9f62a53fa96035cbac37e24d3604ca5018ef49571b6cc3b68068a2b441f9a9e1c57ae18dc8c3512d78828aa40b6847343b98f92a2da44c7efe9c184871b3a186929f3595a5a42a7687430647fecffe088835d7b07a60da55f64e9b5f667be7d95097e284fe2fa8309c451af91b39a2356740aff6645e1fa5dbae403e53218cfafd2a2feb3c0fabebb311619b4cc4f6a82b35cd51799cbfe0752b0c8e7842517c33bcbba60630d0e37a356d3cb8a7153b8673ae609b5c7c97919d773b0b0d2c130572e41412c54ebd76cc3b4ddd0b71c51a45c97c22f50349164c7bb801f8ad6a63d3', '\xead3d1c69ba035923444f1073d6debed18f63dc89292e3260000001ad6cbece1caac7c3f2fe97dec45d87f3a731eddbca14d567cb623b4add7e9016d46796930f21a6cc98702d62a318a9bd293fafa2efd2984c41b17b12d05c4787631f2c9089258f85495', NULL, NULL);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6db471ac064fda136cad4', 'pl_0663e6db471ac064fda136cad4', 3);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6db471ac064fda136cad4', 'ex_0663e6db47662aa2dabea41744', 1);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6db471ac064fda136cad4', 'ap_0663e6db47c92de6ece62ed148', -1);
INSERT INTO public.callgate_revisions VALUES ('015e8c2dfa904f2daa9c6b1188a9a6c6', 'ev_0663e6db443c90e9fe39f7f7d2', 1798693032.576748);
INSERT INTO public.callgate_revisions VALUES ('29b4faba84c6e8ade67bebe11713c75b', 'ev_0663e6db44a02352f25ec818a9', 1798693032.602184);
INSERT INTO public.callgate_revisions VALUES ('002e1a99d1ad98266da82b7cdd219b2c', 'ev_0663e6db44d3072a85d55c5595', 1798693032.613097);
INSERT INTO public.callgate_revisions VALUES ('3130b960748bf21dea88d2cc5b044902', 'ev_0663e6db45002eef444ee2b92e', 1798693032.625354);
INSERT INTO public.callgate_revisions VALUES ('0d212984b0551c2ad37863741374eadb', 'ev_0663e6db456472517956460392', 1798693032.652391);
INSERT INTO public.callgate_revisions VALUES ('7c6d89b6bf4227b7d03e16ad3c7ea152', 'ev_0663e6db459e542a058ecad52b', 1798693032.665497);
INSERT INTO public.callgate_revisions VALUES ('9247521f8383e705406151661191aa0b', 'ev_0663e6db460902fc65abff18ba', 1798693032.693162);
INSERT INTO public.callgate_revisions VALUES ('cc1fe4d24072224b6ac9ec8180756459', 'ev_0663e6db4639d6e4faef5627eb', 1798693032.705721);
INSERT INTO public.callgate_revisions VALUES ('e8a82694d37a8cf2a143e9171cbd5c2e', 'ev_0663e6db467b765278937e09c1', 1798693032.723305);
INSERT INTO public.callgate_revisions VALUES ('a04638d4b8e7fe80a675376d26fe7d5b', 'ev_0663e6db467b765278937e09c1 sum 1 0', 1798693032.723305);
INSERT INTO public.callgate_revisions VALUES ('9a955d95bb627ed2f03f68e372e8050b', 'ev_0663e6db46b7ac6ac5be619c7c', 1798693032.740635);
INSERT INTO public.callgate_revisions VALUES ('9bb35bd74dc67ddd53e869f1e2fb9656', 'ev_0663e6db46dd00a749276c46cc', 1798693032.746959);
INSERT INTO public.callgate_revisions VALUES ('c5db57f950e57421d25e7866c1d7938f', 'ev_0663e6db476708f1d867e7fe24', 1798693032.783583);
INSERT INTO public.callgate_revisions VALUES ('942704cbc2b7f694be2ba6650c9a942f', 'ev_0663e6db47ca1b3ba3577d55cb', 1798693032.808038);
INSERT INTO public.callgate_revisions VALUES ('8ca733fecd4665e65d0b317378925bf0', 'ev_0663e6db48b67da4f275dc9d8b', 1798693032.868294);
INSERT INTO public.callgate_shares VALUES ('a04638d4b8e7fe80a675376d26fe7d5b', 'ex_0663e6db467aaa63bfbad04014', '0', 4952293032.723305);
INSERT INTO public.callgate_steps VALUES ('pl_0663e6db471ac064fda136cad4', 'large', 'forward', NULL, '\xead3d1c69ba035923444f1073d6debed18f63dc890a6b8a9000000192379a6552b750a2ff5aa1e4493db5d3bcb462fffbd944de69f58dc76292ab027babe8f5134077215bcb5b003d65f3d7d6a714679912408c1442e6385c98f96808d2c61a2a94afacd0e80c285bef9318cb626489d622cc520c306f4fd735b45bae0568706eeec9cb151506dc027e6b590d086dbdb72253fafa88f6db87e2d6a2cf36ca13f9fe81608fc619b92e56d2b7b0993635ba84e98a8efd56174ad4e37d18df6af48255575277bd1c8e13eeebd5644699ed41d27edb41d6fa7fe2ac6b7975214edaa9764df62c1227110bb2a54ecb3e6e86145639a5f28eeafa6991deabb1461a5d0c3adf2fef168beef5c234fe1d6e45734ff55ef3da3910c738aba2e2ab0ae0a641f3dc4e66683aa58dc46bc0e4b18688ce809de08ec69dc4a0bd79821f6d77ca842ff70d005419af28c0e2bcccbdcb2939fb36d294f8f37f25d19cd2d593e3b54cf25b5eac28d9dc3dc15ee8917c49ff7ee71053fae23f5e5c7f063a91dc14eab9720b3aff32f1bf2a481c782fe953fb0a7a87c8be4ef5a27f9397e18d627b6116993633e3c5556ea0129e0ca2f408f5c24c061b0e6fc1df1a2a0eb47517218c0fd71c813da64cf69afdbe0993a431bed3affca85f1aef46a9a3f81335b6a350cc5713c7b68fbb5865cb4981efdd8709ef58727fa07eeef5fa3ce9e60e64c65e821f57ce0cbc3465b1f2449795076f058f7804b9e9bdeafa012dad538085d88fdae567cf30bcb73af3aff2832c279c9d775e77bb9f5a9617c5086b3b1f9ae5e0a382c4817160639914ef8e0f9a19e1c95739119598d174c5176c9106eb440289fd3d9b4f23815af8d900db50fafb32d87b64ad127fc12c942b22488b0c5e3d098');
ALTER TABLE ONLY public.callgate_api_keys
    ADD CONSTRAINT callgate_api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.callgate_api_keys
    ADD CONSTRAINT callgate_api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_approvals
    ADD CONSTRAINT callgate_approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_audit_events
    ADD CONSTRAINT callgate_audit_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_audit_inbox
    ADD CONSTRAINT callgate_audit_inbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_audit_index
    ADD CONSTRAINT callgate_audit_index_pkey PRIMARY KEY (term, period, link);
ALTER TABLE ONLY public.callgate_audit_links
    ADD CONSTRAINT callgate_audit_links_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.callgate_breakers
    ADD CONSTRAINT callgate_breakers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.callgate_callers
    ADD CONSTRAINT callgate_callers_pkey PRIMARY KEY (tenant, tool, version, kind, name);
ALTER TABLE ONLY public.callgate_controls
    ADD CONSTRAINT callgate_controls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_counts
    ADD CONSTRAINT callgate_counts_pkey PRIMARY KEY (task, counter);
ALTER TABLE ONLY public.callgate_executions
    ADD CONSTRAINT callgate_executions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_meta
    ADD CONSTRAINT callgate_meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.callgate_names
    ADD CONSTRAINT callgate_names_pkey PRIMARY KEY (task, name, detail, target);
ALTER TABLE ONLY public.callgate_notices
    ADD CONSTRAINT callgate_notices_pkey PRIMARY KEY (receiver, link, event_id);
ALTER TABLE ONLY public.callgate_places
    ADD CONSTRAINT callgate_places_pkey PRIMARY KEY (name, number);
ALTER TABLE ONLY public.callgate_plans
    ADD CONSTRAINT callgate_plans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_receivers
    ADD CONSTRAINT callgate_receivers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_repeats
    ADD CONSTRAINT callgate_repeats_pkey PRIMARY KEY (execution_id, task);
ALTER TABLE ONLY public.callgate_rests
    ADD CONSTRAINT callgate_rests_pkey PRIMARY KEY (plan_id, watched);
ALTER TABLE ONLY public.callgate_revisions
    ADD CONSTRAINT callgate_revisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_shares
    ADD CONSTRAINT callgate_shares_pkey PRIMARY KEY (bucket, holder);
ALTER TABLE ONLY public.callgate_sources
    ADD CONSTRAINT callgate_sources_pkey PRIMARY KEY (task, id);
ALTER TABLE ONLY public.callgate_steps
    ADD CONSTRAINT callgate_steps_pkey PRIMARY KEY (plan_id, step_id, direction);
ALTER TABLE ONLY public.callgate_tallies
    ADD CONSTRAINT callgate_tallies_pkey PRIMARY KEY (span, at, tenant, tool, version, measure, label);
CREATE INDEX callgate_approvals_due ON public.callgate_approvals USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX callgate_approvals_intent ON public.callgate_approvals USING btree (intent);
CREATE INDEX callgate_approvals_likeness ON public.callgate_approvals USING btree (likeness, expires_at);
CREATE INDEX callgate_approvals_plan ON public.callgate_approvals USING btree (plan_id) WHERE (plan_id IS NOT NULL);
CREATE INDEX callgate_approvals_rejected ON public.callgate_approvals USING btree (scope, resource, decided_at) WHERE (state = 'rejected'::text);
CREATE INDEX callgate_approvals_resource ON public.callgate_approvals USING btree (resource, expires_at);
CREATE INDEX callgate_approvals_state ON public.callgate_approvals USING btree (state, expires_at);
CREATE INDEX callgate_approvals_task ON public.callgate_approvals USING btree (task, user_id, id);
CREATE INDEX callgate_approvals_user ON public.callgate_approvals USING btree (user_id, id);
CREATE INDEX callgate_audit_events_link ON public.callgate_audit_events USING btree (link);
CREATE INDEX callgate_audit_events_task ON public.callgate_audit_events USING btree (task, id);
CREATE INDEX callgate_executions_attention ON public.callgate_executions USING btree (id) WHERE (attention IS NOT NULL);
CREATE INDEX callgate_executions_business ON public.callgate_executions USING btree (business_id) WHERE (business_id IS NOT NULL);
CREATE INDEX callgate_executions_failed ON public.callgate_executions USING btree (tool, tenant, updated_at) WHERE (state = ANY (ARRAY['FAILED_RETRYABLE'::text, 'FAILED_FINAL'::text]));
CREATE INDEX callgate_executions_given ON public.callgate_executions USING btree (given, task, user_id, started_at) WHERE (gives_default = 1);
CREATE INDEX callgate_executions_holding ON public.callgate_executions USING btree (resource, holding) WHERE (holding = 1);
CREATE INDEX callgate_executions_intent ON public.callgate_executions USING btree (intent, started_at) WHERE (length(intent) > 0);
CREATE UNIQUE INDEX callgate_executions_key ON public.callgate_executions USING btree (key, generation);
CREATE INDEX callgate_executions_likeness ON public.callgate_executions USING btree (likeness, task, started_at);
CREATE INDEX callgate_executions_plan ON public.callgate_executions USING btree (plan_id, step_id) WHERE (plan_id IS NOT NULL);
CREATE INDEX callgate_executions_resource ON public.callgate_executions USING btree (resource, started_at);
CREATE INDEX callgate_executions_straggling ON public.callgate_executions USING btree (resource, straggles_until) WHERE (straggles_until IS NOT NULL);
CREATE INDEX callgate_executions_task ON public.callgate_executions USING btree (task, user_id, id);
CREATE INDEX callgate_executions_undo ON public.callgate_executions USING btree (undo_intent, started_at) WHERE (undo_intent IS NOT NULL);
CREATE INDEX callgate_executions_undo_likeness ON public.callgate_executions USING btree (undo_likeness, task, started_at) WHERE (undo_likeness IS NOT NULL);
CREATE INDEX callgate_executions_undoes ON public.callgate_executions USING btree (undoes) WHERE (undoes IS NOT NULL);
CREATE INDEX callgate_executions_unheard ON public.callgate_executions USING btree (likeness) WHERE (unheard = 1);
CREATE INDEX callgate_executions_unheard_given ON public.callgate_executions USING btree (given, user_id) WHERE ((unheard = 1) AND (gives_default = 1));
CREATE INDEX callgate_executions_unheard_terms ON public.callgate_executions USING btree (terms, user_id) WHERE (unheard = 1);
CREATE INDEX callgate_executions_unknown ON public.callgate_executions USING btree (id) WHERE (state = 'UNKNOWN'::text);
CREATE INDEX callgate_executions_user ON public.callgate_executions USING btree (user_id, id);
CREATE INDEX callgate_places_free ON public.callgate_places USING btree (name, held_until);
CREATE UNIQUE INDEX callgate_plans_key ON public.callgate_plans USING btree (key, generation);
CREATE INDEX callgate_plans_state ON public.callgate_plans USING btree (state, id);
CREATE INDEX callgate_plans_task ON public.callgate_plans USING btree (task, user_id, id);
CREATE INDEX callgate_plans_user ON public.callgate_plans USING btree (user_id, id);
CREATE INDEX callgate_shares_window ON public.callgate_shares USING btree (bucket, expires_at);
CREATE INDEX callgate_sources_order ON public.callgate_sources USING btree (task, made, size, id);
CREATE INDEX callgate_steps_execution ON public.callgate_steps USING btree (execution_id) WHERE (execution_id IS NOT NULL);
