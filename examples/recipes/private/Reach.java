import java.lang.reflect.Field;

/** Sets a private field, lets the engine move, and prints the field. */
public class Reach {
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Game game = new Game();
        Field turn = Game.class.getDeclaredField("turn");
        turn.setAccessible(true);
        turn.setInt(game, 2);
        game.pass();
        System.out.println(turn.getInt(game));
    }
}

/** Stands for an engine whose state is private. */
class Game {
    private int turn;

    void pass() {
        turn += 1;
    }
}
