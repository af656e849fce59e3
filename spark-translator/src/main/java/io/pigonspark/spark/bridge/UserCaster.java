package io.pigonspark.spark.bridge;

import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.BytesCaster;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.ValueFunction;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.EvalFunc;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StreamToPig;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.DataByteArray;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The LoadCaster of a loader, a function or a STREAM's deserialiser, where it is not Pig's own for text. */
final class UserCaster implements BytesCaster {
    private final UserClass owner;
    private final String signature;
    private final Snapshot snapshot;

    private UserCaster(UserClass owner, String signature, Snapshot snapshot) {
        this.owner = owner;
        this.signature = signature;
        this.snapshot = snapshot;
    }

    /** How the untyped values of the caster's owner are held. */
    static Untyped untyped(Frontend frontend, UserClass owner, String signature, @Nullable LoadCaster caster) {
        return caster == null || caster.getClass() == Utf8StorageConverter.class
                ? Untyped.DYNAMIC
                : new Untyped.Foreign(new UserCaster(owner, signature, frontend.currentSnapshot()));
    }

    @Override
    public ValueFunction to(Type type) {
        Guest guest = Berth.of(snapshot).apart(snapshot, List.of(), new Configuration(false), null);
        LoadCaster caster = guest.run(owner, () -> "cannot make the caster of " + owner.name(), this::create);
        ResourceSchema.ResourceFieldSchema field =
                new ResourceSchema.ResourceFieldSchema(PigSchemas.toPig(new Field(null, type)));
        ValueFunction convert = FromPig.values(type);
        return value -> guest.run(
                        owner,
                        () -> owner.name() + " cannot cast " + DataError.quote(value) + " to " + type.kind(),
                        () -> Optional.ofNullable(
                                convert.applyOrNull(cast(caster, ((UTF8String) value).getBytes(), type.kind(), field))))
                .orElse(null);
    }

    @SuppressWarnings("deprecation") // Old deserialisers have only this interface.
    private LoadCaster create() throws IOException {
        Object made = owner.create(Object.class);
        if (made instanceof LoadFunc loader) {
            loader.setUDFContextSignature(signature);
            return loader.getLoadCaster();
        }
        return made instanceof EvalFunc<?> function ? function.getLoadCaster() : ((StreamToPig) made).getLoadCaster();
    }

    private @Nullable Object cast(
            LoadCaster caster, byte[] bytes, Kind kind, ResourceSchema.ResourceFieldSchema field) {
        try {
            return switch (kind) {
                case BOOLEAN -> caster.bytesToBoolean(bytes);
                case INT -> caster.bytesToInteger(bytes);
                case LONG -> caster.bytesToLong(bytes);
                case FLOAT -> caster.bytesToFloat(bytes);
                case DOUBLE -> caster.bytesToDouble(bytes);
                case BIGINTEGER -> caster.bytesToBigInteger(bytes);
                case BIGDECIMAL -> caster.bytesToBigDecimal(bytes);
                case DATETIME -> caster.bytesToDateTime(bytes);
                case BYTEARRAY -> new DataByteArray(bytes);
                case CHARARRAY -> caster.bytesToCharArray(bytes);
                case MAP -> caster.bytesToMap(bytes, field);
                case TUPLE -> caster.bytesToTuple(bytes, field);
                case BAG -> caster.bytesToBag(bytes, field);
            };
        } catch (IOException e) {
            // Pig logs such a failure, and goes on with null.
            LoggerFactory.getLogger(UserCaster.class)
                    .warn("{} cannot cast to {}: {}", owner.name(), kind, e.toString());
            return null;
        }
    }
}
