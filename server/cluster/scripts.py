"""The Lua that keeps leases in Redis.

A node has one expiring key, its heartbeat, which holds its epoch: a number that rises each
time the node connects after a fault. A table is a hash, and a lease is a field that holds
"node epoch value". A lease counts only while that node's heartbeat holds that epoch. So one command
renews all of a node's leases, and a new epoch voids whatever an old connection left behind or has
yet to deliver.
"""

from hashlib import sha1
from typing import NamedTuple

_COMMON = """
local prefix, node, epoch = ARGV[1], ARGV[2], ARGV[3]
local heartbeat = prefix .. 'node:' .. node
local stamp = node .. ' ' .. epoch .. ' '
local epochs = {}

-- The node and the value of a lease, unless it is void.
local function live(lease)
  local holder, since, start = string.match(lease or '', '^(%x+) (%d+) ()')
  if not holder then return nil end
  if epochs[holder] == nil then epochs[holder] = redis.call('GET', prefix .. 'node:' .. holder) end
  if epochs[holder] == since then return holder, string.sub(lease, start) end
end
"""

_FENCE = """
if redis.call('GET', heartbeat) ~= epoch then
  return redis.error_reply("ERR this node's leases have lapsed")
end
"""

_LEASE = """
local leases, key, value = prefix .. 'leases:' .. ARGV[4], ARGV[5], ARGV[6]
local holder, held = live(redis.call('HGET', leases, key))
"""


class Script(NamedTuple):
    source: str
    sha: str


def _script(*parts: str) -> Script:
    source = "".join((_COMMON, *parts))
    return Script(source, sha1(source.encode(), usedforsecurity=False).hexdigest())


# milliseconds, (table, key, value)... -> the tables and keys that other nodes have taken
JOIN = _script("""
if tonumber(redis.call('GET', heartbeat) or 0) > tonumber(epoch) then return {} end
redis.call('SET', heartbeat, epoch, 'PX', ARGV[4])
local lost = {}
for i = 5, #ARGV, 3 do
  local leases, key = prefix .. 'leases:' .. ARGV[i], ARGV[i + 1]
  if live(redis.call('HGET', leases, key)) then
    lost[#lost + 1] = {ARGV[i], key}
  else
    redis.call('HSET', leases, key, stamp .. ARGV[i + 2])
  end
end
return lost
""")

# milliseconds, of which 0 ends every lease
RENEW = _script(_FENCE, "return redis.call('PEXPIRE', heartbeat, ARGV[4])")

# topic, text. Fenced, so that a node whose leases have lapsed can't publish.
PUBLISH = _script(_FENCE, "return redis.call('PUBLISH', prefix .. ARGV[4], ARGV[5])")

# table, key, value, force -> granted
CLAIM = _script(
    _FENCE,
    _LEASE,
    """
if holder and ARGV[7] == '0' then return 0 end
redis.call('HSET', leases, key, stamp .. value)
if holder and holder ~= node then
  redis.call('PUBLISH', prefix .. 'taken from ' .. holder, cjson.encode({table=ARGV[4], key=key}))
end
return 1
""",
)

# table, key, and a value unless it is only to check -> held
UPDATE = _script(
    _FENCE,
    _LEASE,
    """
if holder ~= node then return 0 end
if value then redis.call('HSET', leases, key, stamp .. value) end
return 1
""",
)

# table, key
RELEASE = _script(_FENCE, _LEASE, "if holder == node then redis.call('HDEL', leases, key) end")

# table, key -> value
GET = _script(_FENCE, _LEASE, "return held")

# table, cursor, count, wanted -> the next cursor and, if wanted, keys with their values.
# Deletes the void leases that it passes.
SCAN = _script(
    _FENCE,
    """
local leases, found = prefix .. 'leases:' .. ARGV[4], {}
local cursor, fields = unpack(redis.call('HSCAN', leases, ARGV[5], 'COUNT', ARGV[6]))
for i = 1, #fields, 2 do
  local holder, held = live(fields[i + 1])
  if not holder then
    redis.call('HDEL', leases, fields[i])
  elseif ARGV[7] == '1' then
    found[#found + 1] = {fields[i], held}
  end
end
return {cursor, found}
""",
)

# table, most -> values
SAMPLE = _script(
    _FENCE,
    """
local leases, found = prefix .. 'leases:' .. ARGV[4], {}
local fields = redis.call('HRANDFIELD', leases, ARGV[5], 'WITHVALUES')
for i = 1, #fields, 2 do
  local holder, held = live(fields[i + 1])
  if holder then found[#found + 1] = held else redis.call('HDEL', leases, fields[i]) end
end
return found
""",
)

# table -> how many fields it has
COUNT = _script(_FENCE, "return redis.call('HLEN', prefix .. 'leases:' .. ARGV[4])")

ALL = (JOIN, RENEW, PUBLISH, CLAIM, UPDATE, RELEASE, GET, SCAN, SAMPLE, COUNT)
