"""A run on the engine: one seat, which may step from above or move in first person at any time."""

from collections.abc import Collection

from mazehall.games.engine.events import News, Stepped
from mazehall.games.engine.moves import STEP_MS, TURN_MS, TURNS, Action, Pose, heading
from mazehall.games.engine.rules import Rules
from mazehall.games.engine.snapshot import Status
from mazehall.games.engine.world import World
from mazehall.games.modes.descent import state
from mazehall.games.modes.descent.bestiary import BREEDS, Species
from mazehall.games.modes.descent.deeds import perform
from mazehall.games.modes.descent.ground import Terrain
from mazehall.games.modes.descent.habits import respond
from mazehall.games.modes.descent.scene import Encounter
from mazehall.games.modes.descent.state import USES, WAIT, Deed, DescentState, Hero
from mazehall.games.modes.descent.stock import stock
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell, Direction, cells_apart
from mazehall.maps.things import ThingColour, ThingKind

ACTED, REFUSED = "acted", "refused"  # kinds of news: a turn has passed; a slot was of no use


class DescentRules(Rules):
    own_actions = (*range(Action.LEAVE), WAIT, *USES)
    left_out: Collection[str] = ()  # species and items, for measuring what each adds

    def __init__(self, world: World, dice: Dice) -> None:
        super().__init__(world, dice)
        actor = world.actors[0]
        self.turns = 0
        self.scene = Encounter(Terrain(world.map, actor.floor, actor.held), actor.pose.cell)
        self._arrive(actor.pose.cell)
        self._settle()

    def act(self, seat: int, action: int) -> bool:
        world, scene = self.world, self.scene
        if action in TURNS:
            return world.move(seat, action, STEP_MS)
        pose, ground, earlier = world.actors[0].pose, scene.ground, scene.notes
        side = heading(pose.facing, action) if action < WAIT else None
        facing = pose.facing if side is None or action >= Action.FORWARD else side
        scene.notes = []
        if not perform(scene, action if side is None else side):
            scene.notes = earlier
            return self._refuse(side, facing)
        self.turns += 1
        world.change(0, met=())
        if side is not None and scene.cell != pose.cell:
            self._follow(ground, pose.cell, side)
        if scene.hole:
            self._descend()
        elif not scene.ground.floor.is_goal(scene.cell):
            respond(scene)
        world.change(0, pose=Pose(scene.cell, facing))
        world.ready[0] = world.now + STEP_MS
        world.events.append(News(world.now, ACTED, 0))
        self._settle()
        return True

    def state(self) -> DescentState:
        scene = self.scene
        hero = Hero(
            scene.health,
            scene.light,
            scene.gloom,
            scene.pack,
            self.turns,
            scene.slain,
            scene.outwitted,
            scene.tricks,
            scene.charted,
            str(scene.cause),
        )
        notes = tuple(note._replace(subject=str(note.subject)) for note in scene.notes)
        return DescentState(hero, tuple(scene.monsters.values()), scene.loot, self._clues, notes)

    def _refuse(self, side: Direction | None, facing: Direction) -> bool:
        """No turn passes, but a step from above that is stopped still turns the player."""
        world = self.world
        if side is None:
            world.events.append(News(world.now, REFUSED, 0))
            return False
        world.move(0, side, STEP_MS)  # for its word on what is in the way
        if facing is world.actors[0].pose.facing:
            return False
        world.change(0, pose=Pose(self.scene.cell, facing))
        world.ready[0] = world.now + TURN_MS
        return True

    def _follow(self, ground: Terrain, origin: Cell, side: Direction) -> None:
        """Moves the engine's actor as the scene's player has moved."""
        world, scene, actor = self.world, self.scene, self.world.actors[0]
        if scene.cell == ground.ways[origin][side].cells[-1]:
            world.move(0, side, STEP_MS)
            if any(met.thing.kind is ThingKind.TORCH for met in world.actors[0].met):
                scene.kindle(state.TORCH_LIGHT)
                scene.note(Deed.KINDLED, amount=state.TORCH_LIGHT)
        else:  # a slide that a monster cut short
            length = cells_apart(scene.cell, origin)
            edge = ground.floor.edge(origin, side)
            slide = Stepped(0, origin, side, edge, actor.floor, length)
            world.change(0, steps=actor.steps + 1, last_step=slide)
            world.events.append(slide)

    def _descend(self) -> None:
        world, scene = self.world, self.scene
        things, number = scene.ground.floor.things, scene.ground.number + 1
        stairs = next(cell for cell, thing in things.items() if thing.kind is ThingKind.DOWN)
        if scene.hole is ThingKind.PIT:
            scene.lose(state.FALL_DAMAGE, Deed.FELL, state.FALL)
        else:
            scene.cell = stairs  # a spade leads to the foot of the stairs too
            scene.kindle(state.STAIRS_LIGHT)
            scene.heal(state.STAIRS_HEALTH)
        scene.note(Deed.DESCENDED, amount=number)
        scene.ground = Terrain(world.map, number, scene.ground.held)
        world.change(0, floor=number)
        self._arrive(stairs)

    def _arrive(self, entry: Cell) -> None:
        scene, ground = self.scene, self.scene.ground
        monsters, loot, self._clues = stock(ground.floor, ground.number, entry, self.dice)
        scene.monsters = {
            monster.cell: monster
            for monster in monsters
            if monster.cell != scene.cell and monster.species not in self.left_out
        }
        scene.loot = tuple(found for found in loot if found[1] not in self.left_out)
        scene.hole, scene.charted = None, False

    def _settle(self) -> None:
        """Gives the actor their light, keys and score, and ends the run if it is over."""
        world, scene, actor = self.world, self.scene, self.world.actors[0]
        held = actor.held._replace(torch=scene.light > 0)
        if len(scene.tricks) == BREEDS[Species.MINOTAUR].health:
            held = held._replace(keys=held.keys | ThingColour.GOLD)
            scene.ground = scene.ground.holding(scene.ground.held._replace(keys=held.keys))
        won = scene.health > 0 and scene.ground.floor.is_goal(scene.cell)
        score = (
            state.FLOOR_POINTS * (actor.floor - 1)
            + state.GEM_POINTS * held.gems
            + state.SLAIN_POINTS * scene.slain
            + state.OUTWITTED_POINTS * scene.outwitted
        )
        if won:
            score += state.TRIUMPH_POINTS + state.HEALTH_POINTS * scene.health + scene.light
        if (held, score) != (actor.held, actor.score):
            world.change(0, held=held, score=score)
        if won or not scene.health:
            world.change(0, status=Status.FINISHED)
            world.end((0,) if won else ())
