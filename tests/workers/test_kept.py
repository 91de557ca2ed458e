"""What a worker keeps between a preview and its Apply, and when that is freed."""

from weakref import WeakSet

from bot.workers import kept


class Result:
    def __init__(self, name):
        self.name = name


async def test_only_the_result_used_last_outlives_the_drop_until_the_answer_is_sent():
    alive = WeakSet()

    async def use(name):
        async def work():
            return Result(name)

        alive.add(await kept.reused(name, 1, work))

    with kept.keeping():
        for name in ("plans", "reading", "plans"):
            await use(name)
        assert len(alive) == 2
        kept.drop()
        assert not kept.anything()
        assert [result.name for result in alive] == ["plans"]
        kept.free_dropped()
        assert not alive
