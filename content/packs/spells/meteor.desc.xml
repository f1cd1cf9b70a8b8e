<?xml version="1.0" encoding="UTF-8"?>
<!-- It falls from the sky and crushes all near the impact, friend or foe. It then throws an ember at
     each of the three nearest enemies, and leaves a smoking crater. -->
<Descriptors>
  <SpecialPower Name="Meteor" Range="400" ReloadTime="5000" StartsCharged="Yes" CastOn="POINT OBJECT"/>

  <Object Name="Meteor" Inherits="Flame">
    <Components>
      <Pose Spin="Z:720"/>
      <Projectile Speed="140"/>
      <ExplosionPayload Descriptor="Burst" Radius="30" Affects="ENEMIES ALLIES NEUTRALS">
        <Damage siege="100"/>
      </ExplosionPayload>
      <SpawnPayload Descriptor="Ember" Select="CIRCLE" Radius="100" MaxTargets="3" For="EACH_TARGET"/>
      <SpawnPayload>
        <Descriptor Name="Crater" Inherits="Smoke">
          <Components>
            <DeletionUpdate MinLifetime="4000" MaxLifetime="4000"/>
          </Components>
        </Descriptor>
      </SpawnPayload>
    </Components>
    <Children>
      <Object Descriptor="Flame" Position="X:8"/>
      <Object Descriptor="Flame" Position="X:-8"/>
      <Object Descriptor="Smoke" Position="Z:6"/>
    </Children>
  </Object>

  <Object Name="Ember" Inherits="Flame">
    <Components>
      <Projectile Speed="90" ArcHeight="35"/>
      <ExplosionPayload Descriptor="Burst"/>
      <DamagePayload Damage="fire 15" DeathType="BURNED"/>
    </Components>
  </Object>
</Descriptors>
