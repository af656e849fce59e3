package io.pigonspark.parser.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SparkStorage('jdbc', 'user=ann', 'password=%s', 'fetchsize=9')",
                "SparkStorage('snowflake', 'sfPassword=%s')",
                "No suitable driver for jdbc:postgresql://db/shop?user=ann&password=%s&ssl=true",
                "'url=jdbc:sqlserver://db;user=ann;PWD=%s;encrypt=true'",
                "'uri=mongodb://ann:%s@db/shop'",
                "'url=jdbc:oracle:thin:ann/%s@db:1521:shop'",
                "SET fs.s3a.secret.key '%s';",
                "%%default DB_PASSWORD '%s'",
                "SET db.password = '%s';",
                "SET db.password='%s';",
                "%%declare DB_PASS %s",
                "DBStorage('a.Driver', 'jdbc:a:b',\n 'ann', '%s', 'INSERT INTO t VALUES (?)')",
                "DBStorage('a.Driver', 'jdbc:a:b', '', '%s', 'INSERT INTO t VALUES (?)', '10')"
            })
    void hidesThePasswordAndNothingElse(String text) {
        assertEquals(text.formatted("*******"), Secrets.masked(text.formatted("h@nter2")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b = FILTER a BY token == 'word' AND password IS NULL;",
                "a = LOAD 'hdfs://host:8020/user@realm/tokens';",
                "DBStorage('a.Driver', 'jdbc:a:b', 'INSERT INTO t VALUES (?)')"
            })
    void leavesOtherTextAlone(String text) {
        assertEquals(text, Secrets.masked(text));
    }

    @Test
    void aValueIsHiddenWhereverItGoesIfItsNameSaysThatItIsSecret() {
        Secrets.noteAssignments(
                "DB_PASSWORD = opensesame\nTOKEN_FILE=/etc/shop\nPASSENGERS=many\nPWD=/home/ann\nTOKENS=words");
        assertEquals(
                "mysql -p********** /etc/shop many /home/ann words",
                Secrets.masked("mysql -popensesame /etc/shop many /home/ann words"));
    }
}
